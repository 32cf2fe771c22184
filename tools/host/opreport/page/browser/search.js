// SPDX-License-Identifier: GPL-2.0
// Finds the functions that a search means, and their frames.

// Returns a Set of functions. Throws a SyntaxError if `text` should be a pattern and is none.
function findFunctions(text, isPattern) {
  const pattern = new RegExp(isPattern ? text : text.replace(/[\\^$.*+?()[\]{}|]/g, "\\$&"), "i");
  return new Set(functions.filter((func) => (
    pattern.test(func.name) || pattern.test(func.wholeName) ||
    (func.image && pattern.test(func.image)))));
}

// The frames of one tree that belong to a Set of functions.
class Matches {
  constructor(tree, wanted) {
    this.wanted = wanted;
    // For each node, the weight of its stacks that have a match in it or below it.
    this.weights = new Float64Array(tree.length);
    for (let i = tree.length - 1; i > 0; i--) {
      if (wanted.has(tree[i].func))
        this.weights[i] = tree[i].total;
      this.weights[tree[i].parent.number] += this.weights[i];
    }
    // A match below another match is part of it, so the steps visit only the outermost ones.
    this.outermost = [];
    for (const pending = [tree[0]]; pending.length;) {
      const node = pending.pop();
      if (wanted.has(node.func))
        this.outermost.push(node);
      else
        node.children.forEach((child) => this.isWithin(child) && pending.push(child));
    }
    this.outermost.sort((a, b) => b.total - a.total || a.number - b.number);
    this.position = -1;
  }

  // Whether `node` or one of its callees matches.
  isWithin(node) {
    return this.weights[node.number] > 0;
  }

  // How much of `nodes`, which are siblings, matches.
  percentOf(nodes) {
    const matched = nodes.reduce((sum, node) => sum + this.weights[node.number], 0);
    return percentOf(matched, sumOf(nodes, "total"));
  }

  // Moves to the next match (1) or the previous one (-1), and returns its node.
  step(direction) {
    const count = this.outermost.length;
    // Before the first step, going back leads to the last match.
    const from = direction < 0 ? Math.max(this.position, 0) : this.position;
    this.position = (from + direction + count) % count;
    return this.outermost[this.position];
  }
}
