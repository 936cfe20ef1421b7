// A game's moves with its side lines: a flat list, in which each move has the index of the one before it.

/** @import { TreeMove } from "../types.js" */

/**
 * A move in the order of reading, with the lines that might have been played instead.
 * @typedef {object} Entry
 * @property {number} index In the tree.
 * @property {number} ply How many moves lead to the position after it.
 * @property {TreeMove} move
 * @property {Entry[][]} sideLines
 */

/**
 * @param {TreeMove[]} tree
 * @param {{uci: string}[]} line Moves from the start.
 * @returns {number[]} Their indices, as far as the tree has them.
 */
export function indicesOf(tree, line) {
  /** @type {number[]} */
  const indices = [];
  tree.forEach(({ parent, uci }, index) => {
    if (parent === (indices.at(-1) ?? null) && uci === line[indices.length]?.uci) indices.push(index);
  });
  return indices;
}

/**
 * @param {TreeMove[]} tree
 * @param {{uci: string, san: string}[]} line Moves from the start.
 * @returns {TreeMove[]} The same tree if it had them all.
 */
export function withLine(tree, line) {
  const shared = indicesOf(tree, line);
  const added = line.slice(shared.length).map(({ uci, san }, count) => {
    return { parent: count === 0 ? (shared.at(-1) ?? null) : tree.length + count - 1, uci, san };
  });
  return added.length ? [...tree, ...added] : tree;
}

/**
 * @param {TreeMove[]} tree
 * @param {TreeMove[]} other Of the same game.
 * @returns {TreeMove[]} Every line of both, once. Notes come from `tree` where it has the move.
 */
export function merged(tree, other) {
  /** @type {TreeMove[]} */
  const all = [];
  for (const source of [tree, other]) {
    /** @type {number[]} Where each of its moves is in `all`. */
    const places = [];
    for (const move of source) {
      const parent = move.parent === null ? null : places[move.parent];
      const twin = all.findIndex((known) => known.parent === parent && known.uci === move.uci);
      places.push(twin < 0 ? all.length : twin);
      if (twin < 0) all.push({ ...move, parent });
      else if (source === tree) all[twin] = withNotesOf(all[twin], move);
    }
  }
  return all;
}

/**
 * @param {TreeMove} move
 * @param {TreeMove} twin
 * @returns {TreeMove}
 */
const withNotesOf = (move, twin) => ({
  ...twin,
  ...move,
  comments: [...(move.comments ?? []), ...(twin.comments ?? [])],
});

/**
 * @param {TreeMove[]} tree
 * @param {number[]} firsts
 * @returns {TreeMove[]} Without those moves and all that follow from them.
 */
export function without(tree, firsts) {
  /** @type {Map<number | null, number | null>} The new index of each move that stays. */
  const moved = new Map([[null, null]]);
  return tree.flatMap((move, index) => {
    const parent = moved.get(move.parent);
    if (firsts.includes(index) || parent === undefined) return [];
    moved.set(index, moved.size - 1);
    return [{ ...move, parent }];
  });
}

/**
 * @param {TreeMove[]} tree
 * @param {number | null} index A move, or null for the main line of a game as it was loaded.
 * @returns {string[]} The moves from the start to that one, and on to the end of its line.
 */
export function lineThrough(tree, index) {
  const moves = [];
  for (let at = index; at !== null; at = tree[at].parent) moves.unshift(tree[at].uci);
  let last = index;
  tree.forEach(({ parent, uci }, at) => {
    if (parent !== last) return;
    moves.push(uci);
    last = at;
  });
  return moves;
}

/**
 * Arranges a tree around the moves of the game.
 * @param {TreeMove[]} tree
 * @param {{uci: string}[]} game Its moves, all of which are in the tree.
 * @returns {{main: Entry[], after: Entry[][]}} The game, and the lines that go on from its end.
 */
export function arranged(tree, game) {
  const children = Map.groupBy(tree.keys(), (index) => tree[index].parent);
  const played = indicesOf(tree, game);

  /** @type {(index: number, ply: number, hasSideLines: boolean) => Entry} */
  const entry = (index, ply, hasSideLines) => {
    const others = hasSideLines ? (children.get(tree[index].parent) ?? []) : [];
    const sideLines = others.filter((other) => other !== index).map((other) => lineFrom(other, ply));
    return { index, ply, move: tree[index], sideLines };
  };
  /** @type {(first: number, ply: number) => Entry[]} */
  const lineFrom = (first, ply) => {
    const line = [entry(first, ply, false)];
    for (let next = children.get(first); next; next = children.get(next[0])) {
      line.push(entry(next[0], ply + line.length, true));
    }
    return line;
  };

  return {
    main: played.map((index, before) => entry(index, before + 1, true)),
    after: (children.get(played.at(-1) ?? null) ?? []).map((first) => lineFrom(first, played.length + 1)),
  };
}
