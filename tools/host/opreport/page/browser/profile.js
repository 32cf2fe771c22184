// SPDX-License-Identifier: GPL-2.0
// What the page shows of a single profile. comparison.js has the same members for two.
//
//   column           the column of the data
//   stacks           the tree of the selected samples, callers first
//   tree             what the flame graph draws: the same, or inverted
//   totals           the number of samples, in words
//   paint(node)      a frame's CSS class, and a shade from 0 to 1
//   describe(nodes)  the figures of a frame, which may stand for several narrow ones
//   fields, rows     the table's figures (see table.js), and firstSortKey, their order

// Returns a number from 0 to 1 that depends only on the name.
function shadeOf(name) {
  let hash = 0;
  for (let i = 0; i < name.length; i++)
    hash = (hash * 31 + name.charCodeAt(i)) % 997;
  return hash / 997;
}

const percentField = (key, title, prefix = "") => ({
  key, title, className: "bar", text: (row) => prefix + formatPercent(row[key]),
});

class Profile {
  // `selection` is as in span.js.
  constructor(column, selection, leavesFirst) {
    this.column = column;
    this.stacks = buildTree(column, (moment) => selection.accepts(moment));
    this.tree = leavesFirst ? invertTree(this.stacks) : this.stacks;
    this.totals = counted(this.stacks[0].allSamples, "sample");

    const sums = sumByFunction(this.stacks);
    // Merged frames hide callers. The data has the true totals, but only for all samples.
    const totalsAreLow = column.totals && !selection.isWhole();
    if (column.totals && selection.isWhole())
      this.correctTotals(sums);
    this.rows = [...sums].map(([func, { self, total, samples }]) => (
      { func, self: this.percent(self), total: this.percent(total), samples }));
    this.fields = [
      percentField("self", "Self"),
      column.hasCallChains && percentField("total", "With callees", totalsAreLow ? "\u2265 " : ""),
      { key: "samples", title: "Samples", text: (row) => formatCount(row.samples) },
    ].filter(Boolean);
    this.firstSortKey = "self";
  }

  correctTotals(sums) {
    for (let i = 0, { totals } = this.column; i < totals.length; i += 2) {
      const func = functions[totals[i]];
      sums.set(func, { self: 0, samples: 0, ...sums.get(func), total: totals[i + 1] });
    }
  }

  percent(weight) {
    return percentOf(weight, this.stacks[0].total);
  }

  paint({ func }) {
    return [func.kind, shadeOf(func.name)];
  }

  describe(nodes) {
    const share = formatPercent(this.percent(sumOf(nodes, "total")));
    return `${share}, ${counted(sumOf(nodes, "allSamples"), "sample")}`;
  }
}
