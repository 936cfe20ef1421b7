// No game is lost: its names, result, comments and side lines, the recent games, and other tabs.

import assert from "node:assert/strict";
import { readFile } from "node:fs/promises";
import { browserTest } from "./harness.js";

const TAGS =
  '[White "Ann \\"A\\" Lee"] [Black "Bo"] [Result "0-1"] [Termination "Time forfeit"] [WhiteElo "1850"]';
const MOVETEXT =
  "{ Round one } 1. e4 $1 { Best by test [%clk 0:03:00] } 1... e5 " +
  "({ Or } 1... c5 2. Nf3 (2. c3 d5) 2... d6) 2. Qh5 g5 0-1";
const LOST_ON_TIME = `${TAGS}\n\n${MOVETEXT}`;

/** All that a released version of the page left in the local storage, after some use. */
const stored = async (version) =>
  JSON.parse(await readFile(new URL(`stored/${version}.json`, import.meta.url)));

browserTest("a game that version 1 saved opens and goes on at its level", async (player, page) => {
  await player.arriveWith(await stored("version-1"));
  assert.deepEqual(await player.moves(5), ["e4", "e6", "d4", "d6", "Bb4"]);
  await player.reads("#far-player", /Computer.*level 3/);
  await player.reads("#rules-name", "Chess960");
  assert.equal(await page.locator("html").getAttribute("data-theme"), "dark");
  assert(await page.getByLabel("Always promote to a queen").isChecked());
  await player.move("a7a6");
  const moves = await player.moves(7);
  assert(player.network.count("play", ({ level, seed }) => level === 3 && seed === 1118493483));

  await player.reload();
  assert.deepEqual(await player.moves(7), moves);
  await player.press("Games");
  assert.equal(await page.locator("#recent-games li").count(), 1);
});

browserTest("the games that version 2 saved open whole, with its settings", async (player, page) => {
  await player.arriveWith(await stored("version-2"));
  assert.deepEqual(await player.moves(3), ["e4", "Nf6", "Bc4"]);
  await player.reads("#far-player", /Computer.*1200/);
  assert(await page.getByLabel("Coach").isChecked());
  await player.move("f6e4");
  await player.moves(5);
  assert(player.network.count("play", ({ elo, seed }) => elo === 1200 && seed === 1023201652));

  await player.goBackTo("Autochess");
  assert.deepEqual(await player.moves(3), ["d4", "d5", "c4"]);
  await player.reads("#standing", /resign.*1–0/);

  await player.goBackTo("Club night");
  await player.reads("#standing", "Black wins on time.0–1");
  const pgn = await player.pgn();
  assert.match(pgn, /Event "Club night".*White "Ann \\"A\\" Lee".*Black "Zoë".*WhiteElo "1850"/);
  assert(pgn.endsWith(MOVETEXT.replace("g5", "g5 (2... g5 3. Qxg5)")), pgn);
});

browserTest(
  "no game is dropped to make room, and one that is deleted can be restored",
  async (player, page) => {
    const games = Array.from({ length: 25 }, (_, id) => [
      `autochess:/:game:${id}`,
      JSON.stringify({
        id: `${id}`,
        savedAt: id + 1,
        next: { moves: ["e2e4"] },
        tags: { Event: `Game ${id}.` },
      }),
    ]);
    const listed = async () => {
      await player.press("Games");
      return page.locator("#recent-games li").count();
    };
    await player.arriveWith(Object.fromEntries(games));
    await player.moves(1);
    await player.newGame();
    await player.moves(0);
    await player.goBackTo("Game 7.");
    await player.moves(1);
    assert.equal(await listed(), 25);

    for (const [hasText, name] of [
      ["Game 3.", "Delete"],
      ["Game 4.", "Delete"],
      ["Game 3.", "Restore"],
    ]) {
      await page.locator("#recent-games li", { hasText }).getByRole("button", { name }).click();
    }
    await player.press("Close");
    assert.equal(await listed(), 24);
    await player.reads("#recent-games", "Game 3.");
  },
);

browserTest("a loaded game keeps its names, result, comments and side lines", async (player, page) => {
  await player.resume();
  await player.load(LOST_ON_TIME, "Analyse");
  await player.moves(4);
  await player.press("Play");
  await player.reads("#standing", "Black wins on time.0–1");
  await player.reload();
  await player.reads("#standing", "Black wins on time.0–1");
  await player.reads("#near-player", 'Ann "A" Lee1850');
  await player.reads("#moves q", /^Best by test$/);
  const pgn = await player.pgn();
  assert(pgn.includes(TAGS) && pgn.endsWith(MOVETEXT), pgn);

  await page.locator("#moves .tried", { hasText: "c3" }).click();
  await player.sees({ c5: "black pawn", c3: "white pawn", d5: null });
  await player.press("Next move");
  await player.sees({ d5: "black pawn" });

  // To change it makes a copy, which has the names and no result.
  await player.press("Play");
  await player.press("Undo");
  await player.moves(3);
  assert.match(await player.pgn(), /Lee"\] \[Black "Bo"\] \[Result "\*"\].*Best by test.*2\. Qh5 .*\*$/);
  await player.goBackTo("0–1");
  await player.moves(4);
  await player.reads("#status", "Black wins on time.");
});

browserTest("a side line outlasts the other tabs and a reload, until it is deleted", async (player, page) => {
  await player.resume({ moves: "e4 e5" });
  await player.press("Analysis");
  await player.move("g1f3");
  await player.reads("#moves .tried", "Nf3");
  await player.press("First position");
  await player.move("d2d4", "d7d5");
  await player.reads("#moves .tried", "d5");
  await player.press("Review");
  await player.reads("#figures", /\d%/);
  await player.sees({ d5: "black pawn" });

  await player.reload();
  await player.sees({ d5: "black pawn" });
  await player.press("Play");
  assert.match(await player.pgn(), /1\. e4 \(1\. d4 d5\) 1\.\.\. e5 \(1\.\.\. e5 2\. Nf3\) \*$/);
  await page.locator("#moves .tried", { hasText: "d5" }).click();
  await player.sees({ d5: "black pawn" });
  await player.press("Previous move");
  await player.press("Delete from here");
  await player.reads("#notice-text", "d4 is deleted");
  assert.deepEqual(await page.locator("#moves .tried").allTextContents(), ["2.\u00a0Nf3"]);
  await player.press("Restore");
  await player.reads("#moves .tried", "d5");
});

browserTest(
  "a double click, a load and a new game all leave the game to go back to",
  async (player, page) => {
    await player.resume({ moves: "Nf3 Nf6 Ng1 Ng8 Nf3 Nf6 Ng1 Ng8" });
    for (const [name, ending] of [
      ["Claim draw", /three/],
      ["Resign", /resign/],
    ]) {
      await player.button(name).dblclick({ delay: 100 });
      if (name === "Resign") await player.press("White resigns");
      await player.reads("#status", ending);
      await player.press("Undo");
      await player.reads("#status", "White to move");
      await player.moves(8);
    }
    await player.load(LOST_ON_TIME, "Play from here");
    await player.reads("#near-player", "Lee");
    await player.newGame();
    await player.moves(0);

    await player.goBackTo("4 moves");
    await player.moves(8);
    // The new game, in which nothing was played, is not kept.
    await player.press("Games");
    assert.equal(await page.locator("#recent-games li").count(), 2);
  },
);

browserTest(
  "to delete a move added to a file's side line leaves that line and its note",
  async (player, page) => {
    await player.resume();
    await player.load("1. e4 e5 2. Nf3 (2. Bc4 {a note} Nf6 3. d3) Nc6 *", "Analyse");
    await page.locator("#moves .tried", { hasText: "d3" }).click();
    await player.sees({ d3: "white pawn" });
    await player.move("f8c5");
    await player.reads("#moves .tried", "Bc5");
    await player.press("Delete from here");
    await player.sees({ c5: null, d3: "white pawn" });
    assert.match(await player.pgn(), /2\. Nf3 \(2\. Bc4 { a note } 2\.\.\. Nf6 3\. d3\) 2\.\.\. Nc6 \*$/);
  },
);

browserTest("an older tab follows a newer one, and never writes over its moves", async (older) => {
  await older.resume({ moves: "e4" });
  const newer = await older.inNewTab();
  await newer.move("e7e5");
  await newer.moves(2);
  await older.page.bringToFront();
  await older.moves(2);

  // A browser may freeze a tab, which then hears nothing.
  await older.page.evaluate(() => Object.defineProperty(StorageEvent.prototype, "key", { value: null }));
  await newer.page.bringToFront();
  await newer.move("g1f3");
  await newer.moves(3);
  await older.page.bringToFront();
  await older.press("Switch between light and dark");
  await older.move("f2f4");
  await older.moves(3);
  for (const [player, last] of [
    [newer, "Nf3"],
    [older, "f4"],
  ]) {
    await player.page.bringToFront();
    await player.reload();
    assert.equal((await player.moves(3))[2], last);
  }
});
