// SPDX-License-Identifier: GPL-2.0
// Draws the flame graph, and keeps its zoom.
//
// Each frame is an element with these extra members:
//
//   nodes   The node that it shows. Siblings that are too narrow to draw share one frame.
//   caller  The frame above it, or undefined.
//   depth   Its row.

const ROW_HEIGHT = 20;
const MIN_FRAME_PIXELS = 2;
const MIN_LABEL_PIXELS = 24;
// After a zoom, this many callers stay in sight above the frame.
const CALLERS_IN_SIGHT = 3;
// A jump to a match zooms in until the match has at least this part of the width.
const MIN_REVEALED_SHARE = 0.1;
const FLAMES_HINT = "Click a frame to zoom in, and press Escape to zoom out. " +
                    "In the graph, the arrow keys move and Enter zooms.";

class FlameGraph {
  // `shown` is a Profile or a Comparison.
  show(shown) {
    this.shown = shown;
    this.matches = null;
    this.zoom(this.root());
  }

  root() {
    return this.shown.tree[0];
  }

  zoom(node) {
    this.zoomed = node;
    this.draw();
    byId("viewport").scrollTop = (this.frameOf(node).depth - CALLERS_IN_SIGHT) * ROW_HEIGHT;
    byId("reset").disabled = node === this.root();
  }

  // Zooms as little as needed to make `node` readable, and points at it.
  reveal(node) {
    let outer = node;
    while (outer.parent && node.total >= MIN_REVEALED_SHARE * outer.parent.total)
      outer = outer.parent;
    if (outer !== this.zoomed)
      this.zoom(outer);
    const frame = this.frameOf(node) ?? this.frameOf(outer);
    this.setCursor(frame);
    frame.classList.add("current");
    frame.scrollIntoView({ block: "nearest" });
    this.point(frame);
  }

  frameOf(node) {
    return this.frames.find((frame) => frame.nodes.includes(node));
  }

  // The cursor is the one frame at which the Tab key stops.
  setCursor(frame) {
    this.cursor?.classList.remove("current");
    this.cursor?.removeAttribute("tabindex");
    this.cursor = frame;
    frame.tabIndex = 0;
  }

  // Describes `frame` in the line below the graph, with the function's whole name.
  point(frame) {
    if (!frame) {
      byId("pointed").textContent = FLAMES_HINT;
      return;
    }
    const { nodes } = frame, { wholeName, inlined, image } = nodes[0].func;
    const what = nodes.length > 1 ? `${formatCount(nodes.length)} frames too narrow to draw` :
      `${wholeName}${inlined ? " (inlined)" : ""}${image ? ` in ${image}` : ""}`;
    byId("pointed").textContent = frame.title = `${this.shown.describe(nodes)}: ${what}`;
    frame.setAttribute("aria-label", frame.title);
  }

  // Colours the frames of `matches`, which may be null. It is quick, since it draws nothing anew.
  mark(matches) {
    this.matches = matches;
    byId("flames").classList.toggle("searching", Boolean(matches));
    for (const { nodes, classList, style } of this.frames) {
      if (matches && classList.contains("narrow")) {
        // Its callees are not drawn, so it is marked for them too, over the part that matches.
        const percent = matches.percentOf(nodes);
        classList.toggle("match", percent > 0);
        style.setProperty("--matched", `${percent}%`);
      } else {
        classList.toggle("match", Boolean(matches?.wanted.has(nodes[0].func)));
      }
    }
    this.cursor.classList.remove("current");
  }

  // `left` and `share` are parts of the graph's width.
  addFrame(nodes, caller, left, share, isNarrow = false) {
    const { func } = nodes[0], depth = caller ? caller.depth + 1 : 0;
    const [colour, shade] = isNarrow ? ["narrow", 0] : this.shown.paint(nodes[0]);
    const label = nodes.length > 1 ? counted(nodes.length, "narrow frame") : func.name;
    const hasRoom = share * this.pixels >= MIN_LABEL_PIXELS;
    const frame = element("div", hasRoom ? label : "", `frame ${colour}`);
    frame.classList.toggle("inlined", Boolean(func.inlined) && !isNarrow);
    frame.style.cssText = `top:${depth * ROW_HEIGHT}px;--left:${100 * left}%;` +
                          `width:${100 * share}%;--shade:${shade}`;
    frame.setAttribute("role", "treeitem");
    frame.setAttribute("aria-level", depth + 1);
    this.frames.push(Object.assign(frame, { nodes, caller, depth }));
    return frame;
  }

  // Adds the zoomed frame below its callers, and returns it.
  addZoomedFrame() {
    const path = [];
    for (let node = this.zoomed; node; node = node.parent)
      path.push(node);
    return path.reduceRight((caller, node) => {
      caller?.classList.add("above");
      return this.addFrame([node], caller, 0, 1);
    }, undefined);
  }

  // Adds the frames row by row, and each row from left to right.
  addCallees(zoomedFrame) {
    const scale = 1 / (this.zoomed.total || 1), queue = [[zoomedFrame, 0]];
    const leastWeight = MIN_FRAME_PIXELS / this.pixels / scale;
    for (let [caller, left] of queue) {
      const { children } = caller.nodes[0];
      const wide = children.filter((child) => child.total >= leastWeight);
      const narrow = children.slice(wide.length);
      for (const child of wide) {
        queue.push([this.addFrame([child], caller, left, child.total * scale), left]);
        left += child.total * scale;
      }
      if (narrow.length)
        this.addFrame(narrow, caller, left, sumOf(narrow, "total") * scale, true);
    }
  }

  draw() {
    const flames = byId("flames"), hadFocus = flames.contains(document.activeElement);
    const fragment = document.createDocumentFragment();
    this.pixels = flames.clientWidth;
    this.frames = [];
    this.setCursor(this.addZoomedFrame());
    this.addCallees(this.cursor);
    this.frames.forEach((frame) => fragment.append(frame));
    flames.replaceChildren(fragment);
    flames.style.height = `${(this.frames.at(-1).depth + 1) * ROW_HEIGHT}px`;
    this.mark(this.matches);
    this.point(null);
    if (hadFocus)
      this.cursor.focus({ preventScroll: true });
  }
}
