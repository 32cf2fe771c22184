// SPDX-License-Identifier: GPL-2.0
// Names come from recordings and may be markup, so they are only ever set as text.
"use strict";

const ROW_HEIGHT = 20;
const MIN_FRAME_PIXELS = 1;
const MIN_LABEL_PIXELS = 24;
const FIRST_ROWS = 100;
const HINT = "Click a frame to zoom in, and press Escape to zoom out.";

const byId = (id) => document.getElementById(id);
const data = JSON.parse(byId("data").textContent);
const functions = data.functions.map(([name, image, kind]) => (
  { name, image, kind: kind === "label" && name === "[cut]" ? "cut" : kind }));
const everything = { name: "all", image: "", kind: "label" };
const view = { sortKey: "self", descending: true, rowLimit: FIRST_ROWS, matches: null };

function element(tag, text, className = "") {
  return Object.assign(document.createElement(tag), { textContent: text, className });
}

const percent = (weight) => `${(100 * weight / (view.tree.total || 1)).toFixed(2)}%`;
const number = (count) => count.toLocaleString("en");

// A node's weight follows periods, or samples in a recording that has none.
function newNode(func, parent) {
  const node = { func, parent, children: [], self: 0, total: 0, samples: 0, allSamples: 0 };
  parent?.children.push(node);
  return node;
}

// Each node comes after its parent.
function sumUp(nodes) {
  for (let i = nodes.length - 1; i >= 0; i--) {
    const node = nodes[i];
    node.total += node.self;
    node.allSamples += node.samples;
    if (node.parent) {
      node.parent.total += node.total;
      node.parent.allSamples += node.allSamples;
    }
  }
  return nodes[0];
}

function readNodes(numbers) {
  const hasPeriods = numbers.some((value, i) => i % 4 === 3 && value);
  const nodes = [newNode(everything, null)];
  for (let i = 0; i < numbers.length; i += 4) {
    const node = newNode(functions[numbers[i + 1]], nodes[numbers[i]]);
    node.samples = numbers[i + 2];
    node.self = numbers[i + (hasPeriods ? 3 : 2)];
    nodes.push(node);
  }
  return nodes;
}

function invert(nodes) {
  const inverted = [newNode(everything, null)];
  for (const leaf of nodes.filter((node) => node.samples)) {
    let at = inverted[0];
    for (let node = leaf; node.parent; node = node.parent) {
      at.index ??= new Map();
      if (!at.index.has(node.func)) {
        at.index.set(node.func, newNode(node.func, at));
        inverted.push(at.index.get(node.func));
      }
      at = at.index.get(node.func);
    }
    at.self += leaf.self;
    at.samples += leaf.samples;
  }
  return inverted;
}

// A recursive function's total counts only its outermost frames.
function tabulate(tree) {
  const rows = new Map();
  const pending = [[tree, true]];
  while (pending.length) {
    const [node, entering] = pending.pop();
    if (!rows.has(node.func))
      rows.set(node.func, { ...node.func, func: node.func, self: 0, total: 0, samples: 0, open: 0 });
    const row = rows.get(node.func);
    row.open += entering ? 1 : -1;
    if (!entering)
      continue;
    row.total += row.open === 1 ? node.total : 0;
    row.self += node.self;
    row.samples += node.samples;
    pending.push([node, false]);
    node.children.forEach((child) => pending.push([child, true]));
  }
  return [...rows.values()].filter((row) => row.kind !== "label" && row.kind !== "cut");
}

function shadeOf(name) {
  let hash = 0;
  for (let i = 0; i < name.length; i++)
    hash = (hash * 31 + name.charCodeAt(i)) % 997;
  return hash / 997;
}

function describe(node) {
  const image = node.func.image ? ` in ${node.func.image}` : "";
  return `${percent(node.total)}, ${number(node.allSamples)} samples: ${node.func.name}${image}`;
}

function drawFrame(node, depth, left, share, pixels) {
  const label = share * pixels >= MIN_LABEL_PIXELS ? node.func.name : "";
  const frame = element("div", label, `frame ${node.func.kind}`);
  frame.classList.toggle("match", Boolean(view.matches?.has(node.func)));
  frame.style.cssText = `top:${depth * ROW_HEIGHT}px;left:${100 * left}%;` +
                        `width:${100 * share}%;--shade:${shadeOf(node.func.name)}`;
  frame.title = describe(node);
  frame.node = node;
  return frame;
}

function drawFlames() {
  const flames = byId("flames"), pixels = flames.clientWidth;
  const frames = document.createDocumentFragment(), above = [];
  for (let node = view.zoomed.parent; node; node = node.parent)
    above.unshift(node);
  above.forEach((node, depth) =>
    frames.appendChild(drawFrame(node, depth, 0, 1, pixels)).classList.add("above"));

  const scale = 1 / (view.zoomed.total || 1), pending = [[view.zoomed, above.length, 0]];
  let deepest = 0;
  while (pending.length) {
    let [node, depth, left] = pending.pop();
    if (node.total * scale * pixels < MIN_FRAME_PIXELS)
      continue;
    frames.append(drawFrame(node, depth, left, node.total * scale, pixels));
    deepest = Math.max(deepest, depth);
    for (const child of node.children.sort((a, b) => b.total - a.total)) {
      pending.push([child, depth + 1, left]);
      left += child.total * scale;
    }
  }
  flames.replaceChildren(frames);
  flames.style.height = `${(deepest + 1) * ROW_HEIGHT}px`;
  flames.classList.toggle("searching", Boolean(view.matches));
  byId("reset").disabled = view.zoomed === view.tree;
}

function drawRow(row) {
  const line = document.createElement("tr");
  for (const weight of [row.self, row.total])
    line.appendChild(element("td", percent(weight))).style.setProperty("--share", percent(weight));
  line.append(element("td", number(row.samples)), element("td", row.name), element("td", row.image));
  line.title = row.name;
  line.onclick = () => {
    byId("search").value = `^${row.name.replace(/[\\^$.*+?()[\]{}|]/g, "\\$&")}$`;
    search();
  };
  return line;
}

function drawTable() {
  const key = view.sortKey, sign = view.descending ? -1 : 1;
  const rows = view.rows.filter((row) => view.matches?.has(row.func) ?? true);
  rows.sort((a, b) => sign * ((a[key] > b[key]) - (a[key] < b[key])) || b.total - a.total);
  const lines = document.createDocumentFragment();
  rows.slice(0, view.rowLimit).forEach((row) => lines.append(drawRow(row)));
  byId("functions").replaceChildren(lines);
  byId("more").hidden = rows.length <= view.rowLimit;
  byId("more").textContent = `Show all ${number(rows.length)} functions`;
  for (const heading of document.querySelectorAll("th")) {
    heading.removeAttribute("aria-sort");
    if (heading.dataset.key === key)
      heading.setAttribute("aria-sort", view.descending ? "descending" : "ascending");
  }
}

function matchedWeight() {
  let weight = 0;
  for (const pending = [view.tree]; pending.length;) {
    const node = pending.pop();
    if (view.matches.has(node.func))
      weight += node.total;
    else
      node.children.forEach((child) => pending.push(child));
  }
  return weight;
}

// The text matches as it stands, or as a regular expression if it is one.
function matcher(text) {
  const contains = (name) => name.toLowerCase().includes(text.toLowerCase());
  try {
    const pattern = new RegExp(text, "i");
    return (name) => contains(name) || pattern.test(name);
  } catch {
    return contains;
  }
}

function search() {
  const text = byId("search").value, test = matcher(text);
  view.matches = text ? new Set(functions.filter((f) => test(f.name) || test(f.image))) : null;
  byId("matched").textContent = text ? `${percent(matchedWeight())} matched` : "";
  drawFlames();
  drawTable();
}

function zoom(node) {
  view.zoomed = node;
  drawFlames();
}

function showColumn() {
  const nodes = readNodes(data.columns[byId("column").selectedIndex]?.nodes ?? []);
  const tree = sumUp(nodes);
  const apps = [...tree.children].sort((a, b) => b.total - a.total);
  const others = apps.length > 1 ? ` and ${number(apps.length - 1)} more` : "";
  byId("title").textContent = apps.length ? apps[0].func.name + others : "No samples";
  byId("totals").textContent = `${number(tree.allSamples)} samples`;
  document.title = `${byId("title").textContent} - opreport`;
  view.rows = tabulate(tree);
  view.tree = view.zoomed = byId("invert").checked ? sumUp(invert(nodes)) : tree;
  search();
}

function describeRecording() {
  const alerts = /^(Lost|Times throttled|Substitution|Warning|The profile is approximate)/;
  byId("source").textContent = data.source;
  data.header.forEach((line) =>
    byId("header").append(element("li", line, alerts.test(line) ? "alert" : "")));
  data.warnings.forEach((line) => byId("warnings").append(element("li", line)));
  byId("trouble").hidden = !data.warnings.length;
  byId("trouble").open = data.warnings.length <= 3;
  byId("trouble").firstChild.textContent = `Warnings (${data.warnings.length})`;
  data.columns.forEach((column) => byId("column").append(element("option", column.title)));
  byId("pointed").textContent = HINT;
}

function listen() {
  byId("column").onchange = byId("invert").onchange = showColumn;
  byId("search").oninput = search;
  byId("reset").onclick = () => zoom(view.tree);
  byId("flames").onclick = ({ target }) => target.node && zoom(target.node);
  byId("flames").onmouseover = ({ target }) => {
    byId("pointed").textContent = target.node ? describe(target.node) : HINT;
  };
  byId("more").onclick = () => {
    view.rowLimit = Infinity;
    drawTable();
  };
  for (const heading of document.querySelectorAll("th")) {
    heading.onclick = () => {
      const key = heading.dataset.key;
      view.descending = key === view.sortKey ? !view.descending : key !== "name" && key !== "image";
      view.sortKey = key;
      drawTable();
    };
  }
  window.onresize = drawFlames;
  window.onkeydown = (event) => {
    if (event.key === "Escape") {
      zoom(view.tree);
    } else if (event.key === "/" && event.target !== byId("search")) {
      event.preventDefault();
      byId("search").focus();
    }
  };
}

describeRecording();
listen();
showColumn();
