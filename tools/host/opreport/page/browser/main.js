// SPDX-License-Identifier: GPL-2.0
// Connects the parts of the page, and draws it for the first time.

// Without times in the recording, all samples fall into one slice.
const hasTimeline = !data.compares && spanLength(wholeSpan) > 1;
const graph = new FlameGraph();
const table = new FunctionTable(() => searchBox.markFrames());
const searchBox = new SearchBox(graph, table);
const selection = new TimelineSelection(showSamples);

const currentColumn = () => columns[byId("column").selectedIndex] ?? NO_COLUMN;

function showSamples() {
  const shown = data.compares ?
    new Comparison(currentColumn(), byId("widths").value === "old" ? OLD : NEW) :
    new Profile(currentColumn(), selection, byId("invert").checked);
  showSummary(shown);
  if (hasTimeline)
    selection.draw();
  graph.show(shown);
  table.show(shown);
  searchBox.search();
}

// The lanes are new ones, so only the selected span carries over.
function showColumn() {
  if (hasTimeline)
    drawLanes(currentColumn(), byId("grouping").value);
  selection.select(selection.span, ALL_LANE);
}

// After Back, a browser would restore the controls itself, but only once the page has been
// drawn, and without an event. So they are kept in the history entry, and restored first.
function keepControlsInHistory() {
  const controls = ["column", "grouping", "widths", "search", "pattern", "invert"].map(byId);
  const member = (control) => (control.type === "checkbox" ? "checked" : "value");
  for (const control of controls) {
    control[member(control)] = history.state?.[control.id] ?? control[member(control)];
    // The file may have been written anew since, with other events.
    if (control.selectedIndex < 0)
      control.selectedIndex = 0;
    control.addEventListener("change", () => (
      history.replaceState({ ...history.state, [control.id]: control[member(control)] }, "")));
  }
}

showRecording();
keepControlsInHistory();
listenToFlames(graph);
byId("column").onchange = byId("grouping").onchange = showColumn;
byId("invert").onchange = byId("widths").onchange = showSamples;
byId("timeline").hidden = !hasTimeline;
showColumn();
if (hasTimeline) {
  drawAxis();
  window.addEventListener("resize", drawAxis);
}
