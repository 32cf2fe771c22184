// SPDX-License-Identifier: GPL-2.0
/*
 * Keeps an address space as an AVL tree of maps, whose nodes are copied on write. A new
 * map takes O(log n) time and memory, however many maps it replaces and however many
 * processes share the tree.
 *
 * A function that is given a tree takes over the caller's reference to it. @growth
 * counts the nodes that were allocated, less those that were freed.
 */
#include "tools/lib/tasks/maps.h"

#include <stdlib.h>

enum { BELOW, ABOVE };

struct op_map_node {
	struct op_map map;
	struct op_map_node *child[2];
	uint32_t users;			/* the parents and address spaces that point here */
	uint32_t count;			/* of the maps in this subtree */
	int height;
};

static int height(const struct op_map_node *tree)
{
	return tree ? tree->height : 0;
}

static uint32_t count(const struct op_map_node *tree)
{
	return tree ? tree->count : 0;
}

static struct op_map_node *hold(struct op_map_node *tree)
{
	if (tree)
		tree->users++;
	return tree;
}

static void release(struct op_map_node *tree, long *growth)
{
	if (!tree || --tree->users)
		return;
	release(tree->child[BELOW], growth);
	release(tree->child[ABOVE], growth);
	free(tree);
	--*growth;
}

static struct op_map_node *new_node(const struct op_map *map, long *growth)
{
	struct op_map_node *node = op_resize(NULL, 1, sizeof(*node));

	*node = (struct op_map_node){ .map = *map, .users = 1 };
	++*growth;
	return node;
}

/* Sets the children of @node, which must not be shared. */
static struct op_map_node *attach(struct op_map_node *below, struct op_map_node *node,
				  struct op_map_node *above)
{
	node->child[BELOW] = below;
	node->child[ABOVE] = above;
	node->count = count(below) + 1 + count(above);
	node->height = 1 + (int)op_max(height(below), height(above));
	return node;
}

static struct op_map_node *recount(struct op_map_node *node)
{
	return attach(node->child[BELOW], node, node->child[ABOVE]);
}

/* Returns a root that may be changed: @tree itself, or a copy if it is shared. */
static struct op_map_node *make_private(struct op_map_node *tree, long *growth)
{
	if (tree->users == 1)
		return tree;
	tree->users--;
	return attach(hold(tree->child[BELOW]), new_node(&tree->map, growth),
		      hold(tree->child[ABOVE]));
}

/* Makes the child on @side the root. */
static struct op_map_node *rotate(struct op_map_node *tree, int side, long *growth)
{
	struct op_map_node *old = make_private(tree, growth);
	struct op_map_node *root = make_private(old->child[side], growth);

	old->child[side] = root->child[!side];
	root->child[!side] = recount(old);
	return recount(root);
}

/* Repairs an unshared root whose children differ in height by at most two. */
static struct op_map_node *rebalance(struct op_map_node *tree, long *growth)
{
	int side = height(tree->child[ABOVE]) > height(tree->child[BELOW]);
	struct op_map_node *tall = tree->child[side];

	if (!tall || tall->height <= height(tree->child[!side]) + 1)
		return recount(tree);
	if (height(tall->child[!side]) > height(tall->child[side]))
		tree->child[side] = rotate(tall, !side, growth);
	return rotate(tree, side, growth);
}

/* Makes one tree of two, of any heights, and of an unshared @node that lies between them. */
static struct op_map_node *join(struct op_map_node *below, struct op_map_node *node,
				struct op_map_node *above, long *growth)
{
	struct op_map_node *root;

	if (below && below->height > height(above) + 1) {
		root = make_private(below, growth);
		root->child[ABOVE] = join(root->child[ABOVE], node, above, growth);
	} else if (above && above->height > height(below) + 1) {
		root = make_private(above, growth);
		root->child[BELOW] = join(below, node, root->child[BELOW], growth);
	} else {
		return attach(below, node, above);
	}
	return rebalance(root, growth);
}

/* Returns what @tree has on one @side of @address, trimming a map that spans it. */
static struct op_map_node *keep_side(struct op_map_node *tree, int side, uint64_t address,
				     long *growth)
{
	struct op_map_node *root, *child[2];

	if (!tree)
		return NULL;
	root = make_private(tree, growth);
	if (side == BELOW ? root->map.start >= address : root->map.end <= address) {
		child[side] = root->child[side];
		root->child[side] = NULL;
		release(root, growth);
		return keep_side(child[side], side, address, growth);
	}
	if (side == BELOW) {
		root->map.end = op_min(root->map.end, address);
	} else if (root->map.start < address) {
		root->map.pgoff += address - root->map.start;
		root->map.start = address;
	}
	child[side] = root->child[side];
	child[!side] = keep_side(root->child[!side], side, address, growth);
	return join(child[BELOW], root, child[ABOVE], growth);
}

static struct op_map_node *insert(struct op_map_node *tree, const struct op_map *map, long *growth)
{
	struct op_map_node *below, *above;

	if (tree && (map->end <= tree->map.start || map->start >= tree->map.end)) {
		struct op_map_node *root = make_private(tree, growth);
		int side = map->start >= root->map.end;

		root->child[side] = insert(root->child[side], map, growth);
		return join(root->child[BELOW], root, root->child[ABOVE], growth);
	}
	/* Every map that the new one overlaps is in this subtree. */
	below = keep_side(hold(tree), BELOW, map->start, growth);
	/* NOLINTNEXTLINE(clang-analyzer-unix.Malloc): that call had a reference of its own. */
	above = keep_side(tree, ABOVE, map->end, growth);
	return join(below, new_node(map, growth), above, growth);
}

long op_maps_assign(struct op_maps **maps, struct op_maps *other)
{
	struct op_maps *old = *maps;
	long growth = 0;

	if (other)
		other->users++;
	*maps = other;
	if (old && !--old->users) {
		release(old->root, &growth);
		free(old);
	}
	return growth;
}

long op_maps_insert(struct op_maps **shared, const struct op_map *map, uint64_t version)
{
	struct op_maps *maps = *shared;
	long growth = 0;

	if (map->start >= map->end)
		return 0;
	if (!maps || maps->users > 1) {
		maps = op_alloc(1, sizeof(*maps));
		maps->root = *shared ? hold((*shared)->root) : NULL;
		op_maps_assign(shared, maps);
	}
	maps->version = version;
	maps->root = insert(maps->root, map, &growth);
	return growth;
}

const struct op_map *op_maps_from(const struct op_maps *maps, uint64_t address)
{
	const struct op_map_node *node = maps ? maps->root : NULL;
	const struct op_map *next = NULL;

	while (node) {
		if (address >= node->map.end) {
			node = node->child[ABOVE];
			continue;
		}
		next = &node->map;
		node = address < next->start ? node->child[BELOW] : NULL;
	}
	return next;
}

const struct op_map *op_maps_find(const struct op_maps *maps, uint64_t address)
{
	const struct op_map *map = op_maps_from(maps, address);

	return map && map->start <= address ? map : NULL;
}

size_t op_maps_count(const struct op_maps *maps)
{
	return maps ? count(maps->root) : 0;
}
