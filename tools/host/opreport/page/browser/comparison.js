// SPDX-License-Identifier: GPL-2.0
// What the page shows of two profiles that are compared. profile.js describes the members.

// A frame whose share changed by this many points gets the strongest colour.
const FULL_COLOUR_POINTS = 20;
const NO_SAMPLES = { self: 0, samples: 0 };

// A table field for a change, which `isReal` tells from sampling noise.
function changeField(key, title, isReal, text, className = "") {
  return {
    key, title, className,
    sortValue: (row) => Math.abs(row[key]),
    text: (row) => (isReal(row) || !row[key] ? "" : "~ ") + text(row),
    rowClass: (row) => (!isReal(row) ? "faint" : row[key] > 0 ? "worse" : "better"),
  };
}

function describeCost({ cost, oldCost }) {
  if (!cost)
    return "0";
  if (!oldCost || cost === -oldCost)
    return `${formatDifference(cost)} (${oldCost ? "gone" : "new"})`;
  return `${formatDifference(cost)} (${formatDifference(percentOf(cost, oldCost))}%)`;
}

class Comparison {
  // The frames are as wide as in the profile of `widthSide`.
  constructor(column, widthSide) {
    this.column = column;
    this.trees = [NEW, OLD].map((side) => buildTree(column, (moment) => moment.side === side));
    this.tree = this.stacks = this.trees[widthSide];
    this.totals = `${formatCount(this.trees[OLD][0].allSamples)} old and ` +
                  counted(this.trees[NEW][0].allSamples, "new sample");
    this.changedNodes = new Set(column.changed.nodes);

    const [shares, costs] = [column.changed.shares, column.changed.costs].map((indices) => (
      new Set(indices.map((index) => functions[index]))));
    this.rows = this.compareFunctions();
    this.fields = [
      percentField("old", "Old"),
      percentField("new", "New"),
      changeField("points", "Points", (row) => shares.has(row.func),
                  (row) => formatPoints(row.points)),
      changeField("cost", column.periodUnit ? "Cost in events" : "Cost in samples",
                  (row) => costs.has(row.func), describeCost, "wide"),
    ];
    this.firstSortKey = "points";
  }

  percent(weight, side) {
    return percentOf(weight, this.trees[side][0].total);
  }

  compareFunctions() {
    const sums = this.trees.map(sumByFunction), unit = this.column.periodUnit || 1, rows = [];
    for (const func of new Set([...sums[NEW].keys(), ...sums[OLD].keys()])) {
      const [now, before] = sums.map((side) => side.get(func) ?? NO_SAMPLES);
      const shares = { new: this.percent(now.self, NEW), old: this.percent(before.self, OLD) };
      if (now.samples || before.samples) {
        rows.push({
          func, ...shares, points: shares.new - shares.old,
          cost: (now.self - before.self) * unit, oldCost: before.self * unit,
        });
      }
    }
    return rows;
  }

  // The weight that `nodes` have, with their callees, in the profile of `side`.
  weigh(nodes, side) {
    return sumOf(nodes.map((node) => this.trees[side][node.number]), "total");
  }

  points(nodes) {
    return this.percent(this.weigh(nodes, NEW), NEW) - this.percent(this.weigh(nodes, OLD), OLD);
  }

  paint(node) {
    if (!this.changedNodes.has(node.number))
      return ["noise", 0];
    const points = this.points([node]);
    return [points > 0 ? "grew" : "shrank", Math.min(Math.abs(points) / FULL_COLOUR_POINTS, 1)];
  }

  describe(nodes) {
    const now = this.weigh(nodes, NEW), before = this.weigh(nodes, OLD);
    const unit = this.column.periodUnit || 1;
    const isNoise = nodes.length === 1 && !this.changedNodes.has(nodes[0].number);
    const shares = [this.percent(before, OLD), this.percent(now, NEW)].map(formatPercent);
    const points = `${formatPoints(this.points(nodes))} points`;
    const cost = describeCost({ cost: (now - before) * unit, oldCost: before * unit });
    return `${shares.join(" to ")} (${points}${isNoise ? ", within noise" : ""}), cost ${cost}`;
  }
}
