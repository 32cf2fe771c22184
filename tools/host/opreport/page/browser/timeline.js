// SPDX-License-Identifier: GPL-2.0
// Draws the timeline: a lane for all samples, one for each thread or CPU, and the time axis.
//
// A lane is { name, filter, accepts(moment) }, where `filter` is the operand with which
// opreport selects the same samples, or null if there is none.

const ALL_LANE = { name: "All", filter: "", accepts: () => true };
const TICK_PIXELS = 70;

const spanLength = ({ start, end }) => end - start;
// Where a slice begins, as a CSS percentage of a lane's width.
const offsetOf = (slice) => `${percentOf(slice - wholeSpan.start, spanLength(wholeSpan))}%`;

function threadLane(column, index) {
  const accepts = (moment) => moment.thread === index;
  if (index === column.threads.length)
    return { name: counted(column.threadCount - index, "other thread"), filter: null, accepts };
  const [tid, name] = column.threads[index];
  if (tid === UNKNOWN)
    return { name: "Unknown thread", filter: null, accepts };
  return { name: `${name ?? "Thread"} ${tid}`, filter: `tid:${tid}`, accepts };
}

function cpuLane(column, cpu) {
  const accepts = (moment) => moment.cpu === cpu;
  if (cpu === UNKNOWN)
    return { name: "CPU not recorded", filter: null, accepts };
  return { name: `CPU ${cpu}`, filter: `cpu:${cpu}`, accepts };
}

// Returns the weight in each slice, for all samples and in a Map by "thread" or by "cpu".
function measureActivity(column, grouping) {
  const newSeries = () => new Float64Array(spanLength(wholeSpan));
  const all = newSeries(), groups = new Map();
  for (const moment of column.moments) {
    if (!groups.has(moment[grouping]))
      groups.set(moment[grouping], newSeries());
    const series = groups.get(moment[grouping]), at = moment.slice - wholeSpan.start;
    forEachCell(moment, (node, samples, weight) => {
      series[at] += weight;
      all[at] += weight;
    });
  }
  return { all, groups };
}

// The element's `lane` member leads back to the lane.
function drawLane(lane, series, peak) {
  const row = byId("lane").content.firstElementChild.cloneNode(true);
  // A slice with any samples gets at least a tenth of the height, or it would be missed.
  const heightOf = (weight) => (weight ? Math.max(percentOf(weight, peak), 10) : 0);
  const outline = [...series].map((weight) => `V${(100 - heightOf(weight)).toFixed(1)}h1`);
  row.lane = lane;
  Object.assign(row.querySelector("button"), { textContent: lane.name, title: lane.name });
  row.querySelector("svg").setAttribute("viewBox", `0 0 ${series.length} 100`);
  row.querySelector("path").setAttribute("d", `M0 100${outline.join("")}V100z`);
  return row;
}

// All lanes but the first have the same scale, so that their heights can be compared.
function drawLanes(column, grouping) {
  const { all, groups } = measureActivity(column, grouping);
  const peak = Math.max(...[...groups.values()].map((series) => Math.max(...series)));
  const laneOf = grouping === "cpu" ? cpuLane : threadLane;
  byId("lanes").replaceChildren(
    drawLane(ALL_LANE, all, Math.max(...all)),
    ...[...groups].sort(([a], [b]) => a - b).map(([key, series]) => (
      drawLane(laneOf(column, key), series, peak))));
}

// Puts a tick at each multiple of 1, 2 or 5 times a power of ten.
function drawAxis() {
  const start = secondsAt(wholeSpan.start), end = secondsAt(wholeSpan.end), ticks = [];
  const leastStep = (end - start) * TICK_PIXELS / Math.max(byId("axis").clientWidth, TICK_PIXELS);
  const power = 10 ** Math.floor(Math.log10(leastStep));
  const step = power * [1, 2, 5, 10].find((factor) => factor * power >= leastStep);
  // A label needs room to the right of its tick.
  for (let i = Math.ceil(start / step); i * step + leastStep / 2 < end; i++) {
    const tick = element("span", `${Number((i * step).toPrecision(12))} s`);
    tick.style.left = offsetOf(i * step / secondsAt(1));
    ticks.push(tick);
  }
  byId("axis").replaceChildren(...ticks);
}
