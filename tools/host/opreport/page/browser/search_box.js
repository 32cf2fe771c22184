// SPDX-License-Identifier: GPL-2.0
// The search box: it filters the table, marks frames, and steps from one match to the next.

// A search waits for a pause in the typing, so that a large profile does not hold up the keys.
const TYPING_PAUSE_MS = 120;

class SearchBox {
  constructor(graph, table) {
    Object.assign(this, { graph, table, timer: null });
    byId("search").oninput = byId("pattern").oninput = () => {
      table.picked = null;
      clearTimeout(this.timer);
      this.timer = setTimeout(() => this.search(), TYPING_PAUSE_MS);
      byId("matched").setAttribute("aria-busy", true);
    };
    byId("search").onkeydown = ({ key, shiftKey }) => {
      if (key === "Enter")
        this.step(shiftKey ? -1 : 1);
    };
    byId("next").onclick = () => this.step(1);
    byId("previous").onclick = () => this.step(-1);
    window.addEventListener("keydown", (event) => {
      if (event.key === "/" && event.target !== byId("search")) {
        event.preventDefault();
        byId("search").focus();
      }
    });
  }

  search() {
    const text = byId("search").value;
    clearTimeout(this.timer);
    this.timer = null;
    this.isBadPattern = false;
    try {
      this.found = text ? findFunctions(text, byId("pattern").checked) : null;
    } catch {
      this.found = null;
      this.isBadPattern = true;
    }
    this.table.filter(this.found);
    this.markFrames();
    byId("matched").removeAttribute("aria-busy");
  }

  // A function that was picked in the table takes the place of the search's results.
  markFrames() {
    const wanted = this.table.picked ? new Set([this.table.picked]) : this.found;
    this.graph.mark(wanted && new Matches(this.graph.shown.tree, wanted));
    this.describe();
  }

  step(direction) {
    if (this.timer)
      this.search();
    if (this.graph.matches?.outermost.length) {
      this.graph.reveal(this.graph.matches.step(direction));
      this.describe();
    }
  }

  describe() {
    const { matches, shown } = this.graph, count = matches?.outermost.length;
    let text = this.isBadPattern ? "Not a valid pattern" : "";
    if (matches) {
      // Merged frames may hide further matches.
      text = shown.column.mergedSamples ? "At least " : "";
      text += `${formatPercent(matches.percentOf([this.graph.root()]))} matched`;
      if (matches.position >= 0)
        text += `, frame ${formatCount(matches.position + 1)} of ${formatCount(count)}`;
    }
    byId("matched").textContent = text;
    byId("stepper").hidden = !count;
  }
}
