// SPDX-License-Identifier: GPL-2.0
// Lets the mouse and the keyboard move through a FlameGraph.

// A frame of narrow siblings opens at the first one with a match, or else at the widest.
function zoomInto(graph, { nodes }) {
  graph.zoom(nodes.find((node) => graph.matches?.isWithin(node)) ?? nodes[0]);
  graph.cursor.focus({ preventScroll: true });
}

function moveTo(graph, frame) {
  if (frame) {
    graph.setCursor(frame);
    frame.focus();
  }
}

// The zoomed frame is alone in its row, so from there the zoom itself moves to a sibling.
function moveSideways(graph, frame, step) {
  const neighbour = graph.frames[graph.frames.indexOf(frame) + step];
  const siblings = frame.nodes[0] === graph.zoomed ? graph.zoomed.parent?.children : undefined;
  const sibling = siblings?.[siblings.indexOf(graph.zoomed) + step];
  if (sibling)
    graph.zoom(sibling);
  else if (neighbour?.depth === frame.depth)
    moveTo(graph, neighbour);
}

const firstCallee = (graph, frame) => graph.frames.find(({ caller }) => caller === frame);

const FRAME_KEYS = {
  "ArrowUp": (graph, frame) => moveTo(graph, frame.caller),
  "ArrowDown": (graph, frame) => moveTo(graph, firstCallee(graph, frame)),
  "ArrowLeft": (graph, frame) => moveSideways(graph, frame, -1),
  "ArrowRight": (graph, frame) => moveSideways(graph, frame, 1),
  "Enter": zoomInto,
  " ": zoomInto,
};

function resetZoom(graph) {
  if (graph.zoomed !== graph.root()) {
    graph.zoom(graph.root());
    graph.cursor.scrollIntoView({ block: "nearest" });
  }
}

function listenToFlames(graph) {
  const flames = byId("flames");
  flames.onclick = ({ target }) => target.nodes && zoomInto(graph, target);
  // Not mouseover, which also fires when a new graph appears under a pointer at rest.
  flames.onmousemove = ({ target }) => target.nodes && graph.point(target);
  flames.addEventListener("focusin", ({ target }) => graph.point(target));
  flames.onkeydown = (event) => {
    if (event.key in FRAME_KEYS && !event.altKey && !event.ctrlKey && !event.metaKey) {
      event.preventDefault();
      FRAME_KEYS[event.key](graph, event.target);
    }
  };
  byId("reset").onclick = () => resetZoom(graph);
  window.addEventListener("keydown", ({ key }) => key === "Escape" && resetZoom(graph));
  window.addEventListener("resize", () => flames.clientWidth !== graph.pixels && graph.draw());
}
