// Puzzles, with no game needed.

import assert from "node:assert/strict";
import { browserTest } from "./harness.js";

const ratingOn = async (page) => Number(await page.locator("#solver-rating").textContent());

/** Follows the link to a puzzle of two moves, and returns it with a wrong first move. */
async function openPuzzle(player) {
  const puzzle = await player.ask("puzzle", { rating: 1000, themes: "fork,short", seed: 1 });
  const [from, targets] = Object.entries(puzzle.dests).find(
    ([square]) => !puzzle.solution.uci[0].startsWith(square),
  );
  await player.page.goto(`${player.url}#puzzle=${puzzle.id}`);
  await player.reads("#puzzle-text", puzzle.text);
  await player.reads("#puzzle-title", "Your move");
  return { ...puzzle, moves: puzzle.solution.uci, wrong: from + targets[0] };
}

browserTest(
  "a link opens a puzzle, a reload keeps the attempt, and solving it raises the rating",
  async (player, page) => {
    const { moves, rating, id, last_move } = await openPuzzle(player);
    assert.deepEqual(await player.marked("last"), [last_move.from, last_move.to].sort());
    await player.move(moves[0]);
    await player.moves(2);
    await player.reload();
    await player.moves(2);

    // Looking back does not leave the board dead.
    await player.press("Previous move");
    await player.click("a1");
    await player.move(moves[2]);
    await player.reads("#puzzle-title", "Solved");
    await player.reads("#puzzle-facts", new RegExp(`${rating}.*fork`));
    const raised = await ratingOn(page);
    assert(raised > 1000);
    await player.press("Share");
    await player.reads("#share-link", `${player.url}#puzzle=${id}`);
    await player.press("Close");

    await player.press("Next puzzle");
    await player.reads("#puzzle-title", "Your move");
    assert.equal(
      player.network.count("puzzles", (body) => body.rating === raised),
      1,
    );
    assert(!page.url().endsWith(id) && page.url().includes("#puzzle="));
  },
);

browserTest("a wrong move is explained and taken back, and costs rating once", async (player, page) => {
  const { moves, wrong, solution } = await openPuzzle(player);
  await player.move(wrong);
  await player.reads("#puzzle-title", "Not that");
  const text = await page.locator("#puzzle-text").textContent();
  assert(text.length > 20 && !text.includes(solution.san[0]), text);
  const lowered = await ratingOn(page);
  assert(lowered < 1000);

  await player.move(moves[0]);
  await player.moves(2);
  await player.move(moves[2]);
  await player.reads("#puzzle-title", "Solved");
  assert.equal(await ratingOn(page), lowered);
});

browserTest("a puzzle gives hints and then its solution", async (player, page) => {
  const { hints, moves, solution } = await openPuzzle(player);
  for (const hint of hints.slice(0, 2)) {
    await player.press("Hint");
    await player.reads("#coach-notes", hint);
  }
  assert.deepEqual(await player.marked("lit"), [moves[0].slice(0, 2)]);
  assert.equal(await ratingOn(page), 1000);
  await player.press("Solution");
  assert.deepEqual(await player.moves(moves.length), solution.san);
  assert((await ratingOn(page)) < 1000);
});

browserTest(
  "puzzles of a theme leave the game as it was, and outlast a server that is down",
  async (player, page) => {
    await player.resume({ moves: "e4 e5" });
    await player.press("Puzzles");
    await player.reads("#puzzle-title", "Your move");
    const first = page.url();
    await page.getByLabel("Theme").selectOption("Mate in 1");
    await page.waitForFunction((first) => location.href !== first, first);
    const { themes, solution } = await player.ask("puzzle", { id: page.url().split("=")[1] });
    assert(themes.includes("mate_in_1"));

    player.network.isDown = true;
    await player.type(solution.san[0]);
    await player.reads("#notice-text", "502");
    player.network.isDown = false;
    await player.press("Try again");
    await player.reads("#puzzle-title", "Solved");

    await player.press("Play");
    assert.deepEqual(await player.moves(2), ["e4", "e5"]);
    await player.sees({ e5: "black pawn", e1: "white king" });
    assert.equal(page.url(), player.url);
  },
);

browserTest("every theme on offer has puzzles, and a broken link says so", async (player, page) => {
  await page.goto(`${player.url}#puzzle=nonsense`);
  await player.reads("#notice-text", /id/);
  const themes = await page
    .locator("#puzzle-theme optgroup option")
    .evaluateAll((all) => all.map(({ value }) => value));
  for (const theme of themes)
    assert((await player.ask("puzzle", { themes: theme })).themes?.includes(theme), theme);
  await player.press("Next puzzle");
  await player.reads("#puzzle-title", "Your move");
});
