// SPDX-License-Identifier: GPL-2.0
// Builds trees of stacks from the data, and adds them up by function.
//
// A tree is an array of nodes in which each comes after its parent, so the root is first.
// Stacks can be thousands of frames deep, so nothing here is recursive.

const sumOf = (nodes, key) => nodes.reduce((sum, node) => sum + node[key], 0);

// `self` and `samples` count the stacks that end here; `total` and `allSamples` add the callees.
function addNode(tree, func, parent) {
  const node = {
    number: tree.length, func, parent, children: [], self: 0, total: 0, samples: 0, allSamples: 0,
  };
  tree.push(node);
  return node;
}

// Fills in the totals, and lists each node's children that have samples, the widest first.
function sumUp(tree) {
  for (let i = tree.length - 1; i >= 0; i--) {
    const node = tree[i];
    node.total += node.self;
    node.allSamples += node.samples;
    node.children.sort((a, b) => b.total - a.total || a.number - b.number);
    if (node.parent && node.allSamples) {
      node.parent.total += node.total;
      node.parent.allSamples += node.allSamples;
      node.parent.children.push(node);
    }
  }
  return tree;
}

// Counts the moments that `accepts` lets through. All trees of a column number their nodes alike.
function buildTree(column, accepts) {
  const tree = [];
  addNode(tree, ROOT_FUNCTION, null);
  for (let i = 0; i < column.nodes.length; i += 2)
    addNode(tree, functions[column.nodes[i + 1]], tree[tree.length - column.nodes[i]]);
  for (const moment of column.moments.filter(accepts)) {
    forEachCell(moment, (number, samples, weight) => {
      tree[number].samples += samples;
      tree[number].self += weight;
    });
  }
  return sumUp(tree);
}

// Returns the tree of the same stacks, read from the leaf to the outermost caller.
function invertTree(tree) {
  const inverted = [], childrenByFunction = [];
  addNode(inverted, ROOT_FUNCTION, null);
  for (const leaf of tree.filter((node) => node.samples)) {
    let at = inverted[0];
    for (let { func, parent } = leaf; parent; { func, parent } = parent) {
      const children = childrenByFunction[at.number] ??= new Map();
      if (!children.has(func))
        children.set(func, addNode(inverted, func, at));
      at = children.get(func);
    }
    at.self += leaf.self;
    at.samples += leaf.samples;
  }
  return sumUp(inverted);
}

// Returns a Map from each function to its own weight and samples, and its weight with callees.
function sumByFunction(tree) {
  const sums = new Map();
  for (const pending = [[tree[0], true]]; pending.length;) {
    const [node, entering] = pending.pop();
    if (!sums.has(node.func))
      sums.set(node.func, { self: 0, total: 0, samples: 0, openFrames: 0 });
    const sum = sums.get(node.func);
    sum.openFrames += entering ? 1 : -1;
    if (!entering)
      continue;
    // A recursive function's outermost frame already includes the inner ones.
    sum.total += sum.openFrames === 1 ? node.total : 0;
    sum.self += node.self;
    sum.samples += node.samples;
    pending.push([node, false]);
    node.children.forEach((child) => pending.push([child, true]));
  }
  return sums;
}
