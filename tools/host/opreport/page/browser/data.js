// SPDX-License-Identifier: GPL-2.0
// Reads the JSON that data.c and about.c wrote into the page.
//
// data.functions lists [name, image, kind, inlined, whole name if the name is shortened].
// data.columns has an object for each event, or for each part that --separate made of one:
//
//   nodes       The tree of stacks, as pairs: how many nodes back the parent is, and the
//               index of the function. Nodes are numbered from 1, and 0 is the root.
//   moments     [side, thread, cpu, slice, cells]: what one thread did on one CPU in one
//               slice of time. The cells are triples: the node at which stacks ended, as
//               a step from the previous cell's node; their samples; and their weight.
//   periodUnit  A weight is a sum of periods, divided by this. If it is 0, the recording
//               has no periods, and a weight is a number of samples.
//   threads     [tid, name] for the busiest. All others have the index after the last.
//   totals      Pairs of a function and its weight with callees, if stacks were merged.
//   changed     In a comparison, what changed by more than sampling noise: the `nodes`,
//               and the functions whose own `shares` or `costs` did.

// The sides of a comparison. A single profile has only NEW.
const NEW = 0, OLD = 1;
// The number of a thread or a CPU that the recording does not give.
const UNKNOWN = -1;

const data = JSON.parse(byId("data").textContent);

// `isCode` is false for frames that stand for no function, such as an application's name.
const functions = data.functions.map(([name, image, kind, inlined, wholeName = name]) => (
  { name, image, kind, inlined, wholeName, isCode: !["label", "cut", "merged"].includes(kind) }));
const ROOT_FUNCTION = { name: "all", wholeName: "all", image: "", kind: "label", isCode: false };

const NO_COLUMN = { title: "", nodes: [], moments: [], threads: [] };
const columns = data.columns.map((column) => ({
  ...column,
  moments: column.moments.map(([side, thread, cpu, slice, cells]) => (
    { side, thread, cpu, slice, cells })),
}));

function forEachCell({ cells }, visit) {
  for (let i = 0, node = 0; i < cells.length; i += 3) {
    node += cells[i];
    visit(node, cells[i + 1], cells[i + 2]);
  }
}

// The slices in which any column has samples. Like every span, it stops before its `end`.
const wholeSpan = { start: Infinity, end: 0 };
for (const { slice } of columns.flatMap((column) => column.moments)) {
  wholeSpan.start = Math.min(wholeSpan.start, slice);
  wholeSpan.end = Math.max(wholeSpan.end, slice + 1);
}

const secondsAt = (slice) => slice * data.sliceNs / 1e9;
