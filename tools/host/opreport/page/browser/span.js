// SPDX-License-Identifier: GPL-2.0
// Lets the reader select a span of time and a lane, by dragging or by typing.

// A shorter movement is a click, which selects the whole lane.
const MIN_DRAG_PIXELS = 3;

// Returns the span between two slices, given in any order. It is never empty.
function spanBetween(first, second) {
  const clamp = (slice, low, high) => Math.max(low, Math.min(Math.round(slice), high));
  const start = clamp(Math.min(first, second), wholeSpan.start, wholeSpan.end - 1);
  return { start, end: clamp(Math.max(first, second), start + 1, wholeSpan.end) };
}

// The samples that the flame graph and the table show.
class TimelineSelection {
  constructor(onChange) {
    this.onChange = onChange;
    this.span = wholeSpan;
    this.lane = ALL_LANE;
    byId("lanes").onpointerdown = (event) => this.startDrag(event);
    byId("lanes").onclick = ({ target }) => {
      if (target.matches("button"))
        this.select(this.span, target.parentNode.lane);
    };
    byId("from").onchange = byId("to").onchange = () => this.select(this.typedSpan(), this.lane);
    byId("whole").onclick = () => this.select(wholeSpan, ALL_LANE);
  }

  accepts(moment) {
    const { start, end } = this.span;
    return moment.slice >= start && moment.slice < end && this.lane.accepts(moment);
  }

  hasSpan() {
    return spanLength(this.span) < spanLength(wholeSpan);
  }

  isWhole() {
    return !this.hasSpan() && this.lane === ALL_LANE;
  }

  select(span, lane) {
    Object.assign(this, { span, lane });
    this.onChange();
  }

  typedSpan() {
    const sliceIn = ({ value }, ifEmpty) => (value ? Number(value) / secondsAt(1) : ifEmpty);
    return spanBetween(sliceIn(byId("from"), wholeSpan.start), sliceIn(byId("to"), wholeSpan.end));
  }

  // While the pointer moves, only the timeline follows it: a large graph is too slow to draw.
  startDrag(press) {
    const track = press.target.closest(".track");
    if (!track || press.button)
      return;
    const { lane } = track.parentNode, { left, width } = track.getBoundingClientRect();
    const sliceAt = ({ clientX }) => (
      wholeSpan.start + (clientX - left) / width * spanLength(wholeSpan));
    const spanTo = (event) => (Math.abs(event.clientX - press.clientX) < MIN_DRAG_PIXELS ?
      wholeSpan : spanBetween(sliceAt(press), sliceAt(event)));

    track.setPointerCapture(press.pointerId);
    track.onpointermove = (event) => this.draw(spanTo(event), lane);
    track.onpointerup = (event) => this.select(spanTo(event), lane);
    track.onlostpointercapture = () => {
      track.onpointermove = track.onpointerup = null;
      this.draw();
    };
  }

  draw(span = this.span, lane = this.lane) {
    const lanes = byId("lanes");
    lanes.classList.toggle("has-span", spanLength(span) < spanLength(wholeSpan));
    lanes.style.setProperty("--from", offsetOf(span.start));
    lanes.style.setProperty("--to", offsetOf(span.end));
    for (const row of lanes.children) {
      row.classList.toggle("left-out", lane !== ALL_LANE && row.lane !== lane);
      row.querySelector("button").setAttribute("aria-pressed", row.lane === lane);
    }
    byId("from").value = secondsAt(span.start);
    byId("to").value = secondsAt(span.end);
    byId("whole").disabled = this.isWhole();
    byId("selected").textContent = this.describe();
  }

  describe() {
    if (this.isWhole())
      return "Drag along a row to select a span of time, or click a name to select its row.";
    const start = secondsAt(this.span.start), end = secondsAt(this.span.end);
    const where = this.lane === ALL_LANE ? "" : `, ${this.lane.name} only`;
    const options = `${this.hasSpan() ? `--time=${start},${end}` : ""} ${this.lane.filter}`.trim();
    return `Showing ${start} s to ${end} s${where}.` +
           (this.lane.filter === null ? "" : ` In opreport, that is: ${options}`);
  }
}
