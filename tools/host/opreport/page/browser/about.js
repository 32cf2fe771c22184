// SPDX-License-Identifier: GPL-2.0
// Says in words what the page shows, and what it leaves out.

const ALERTS = /^(Lost|Times throttled|Substitution|Warning|The profile is approximate)/;
const MAX_OPEN_WARNINGS = 3;

// Adds nothing if there is no text.
function addLine(listId, text, className) {
  if (text)
    byId(listId).append(element("li", text, className));
}

function describeFilters() {
  const [now, before] = data.filters.map((filters) => filters.join(" "));
  if (now === before)
    return now && `Filters: ${now}. The samples that pass them make 100%.`;
  return `Filters of the old profile: ${before || "none"}. Of the new one: ${now || "none"}.`;
}

// Fills in what stays the same whatever the reader selects.
function showRecording() {
  const sampled = new Set(columns.map((column) => column.event));
  const unsampled = [...new Set(data.events)].filter((event) => !sampled.has(event));

  document.body.classList.toggle("comparison", data.compares);
  byId("source").textContent = byId("source").title = data.source;
  data.header.forEach((line) => addLine("header", line, ALERTS.test(line) ? "alert" : ""));
  addLine("header", describeFilters(), "alert");
  if (unsampled.length)
    addLine("header", `Events without samples here: ${unsampled.join(", ")}.`, "alert");

  columns.forEach((column) => byId("column").add(new Option(column.title)));
  for (const event of unsampled)
    byId("column").add(Object.assign(new Option(`${event} (no samples)`), { disabled: true }));

  // Several recordings often give the same warning.
  const warnings = new Set(data.warnings);
  warnings.forEach((line) => addLine("warnings", line));
  byId("trouble").hidden = !warnings.size;
  byId("trouble").open = warnings.size <= MAX_OPEN_WARNINGS;
  byId("trouble").firstChild.textContent = `Warnings (${warnings.size})`;
}

function describeStacks(tree, subject) {
  const all = tree[0].allSamples;
  const cut = sumOf(tree.filter((node) => node.func.kind === "cut"), "allSamples");
  if (!all)
    return "";
  if (!data.cutsMarked)
    return `${subject}: unknown, as the recorder does not mark those that it cut.`;
  // Round down, so that 100.00% appears only if no stack was cut.
  const share = formatPercent(Math.floor(10000 * (all - cut) / all) / 100);
  return `${subject}: ${share} (${formatCount(all - cut)} of ${formatCount(all)}). ` +
         (cut ? "The others start at [cut]." : "None is known to be cut.");
}

function describeMerging(column) {
  const rounded = (percent) => `${percent.toPrecision(2)}%`, sentences = [];
  if (column.mergedSamples) {
    sentences.push(
      `Frames narrower than ${rounded(data.minFramePercent)} were merged into [merged], in the ` +
      `stacks of ${counted(column.mergedSamples, "sample")}.`);
  }
  if (column.lacksFunctions)
    sentences.push(`So were the functions below ${rounded(data.minFunctionPercent)}.`);
  if (data.slicesMerged)
    sentences.push(`The timeline was merged into slices of ${secondsAt(1)} s.`);
  return sentences.length && `This profile was too large for one page. ${sentences.join(" ")} ` +
                             "For more detail, narrow the report, as with --time.";
}

// Fills in what depends on the event and the selection. `shown` is a Profile or a Comparison.
function showSummary(shown) {
  const { column, stacks } = shown, apps = stacks[0].children;
  const addNotice = (text, className) => addLine("notices", text, className);
  const others = apps.length > 1 ? ` and ${formatCount(apps.length - 1)} more` : "";

  byId("title").textContent = apps.length ? apps[0].func.name + others : "No samples";
  document.title = `${byId("title").textContent} - opreport`;
  byId("totals").textContent = shown.totals;
  byId("measure").textContent = column.periodUnit ?
    "Widths follow periods: the events that the samples stand for." :
    "Widths follow samples, as the recording has no periods.";

  byId("notices").replaceChildren();
  if (column.hasCallChains && data.compares) {
    addNotice(describeStacks(shown.trees[OLD], "Whole call stacks of the old profile"));
    addNotice(describeStacks(shown.trees[NEW], "Whole call stacks of the new profile"));
  } else if (column.hasCallChains) {
    addNotice(describeStacks(stacks, "Whole call stacks"));
  } else if (column.moments.length) {
    addNotice(`${column.event} was recorded without call chains, so callers are unknown. ` +
              "Record with operf -g or opcontrol --callgraph=DEPTH.", "alert");
  }
  if (shown.trees?.some((tree) => !tree[0].allSamples))
    addNotice(`Only one of the two profiles has samples of ${column.event}.`, "alert");
  addNotice(describeMerging(column), "alert");
}
