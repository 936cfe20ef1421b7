// Bringing games and positions, and taking them away.

import assert from "node:assert/strict";
import { browserTest } from "./harness.js";

browserTest("a listing, a FEN and a UTF-16 PGN file load, and come back out", async (player, page) => {
  await player.resume();
  await player.load("WK 60, WP 52, BK 04, TURN W", "Play from here");
  await player.sees({ e2: "white pawn", d2: null });
  await player.move("e2e4");
  await player.reads("#moves", "e4");

  await player.load("4k3/8/8/8/8/8/8/R3K3 b - - 0 12", "Play from here");
  await player.sees({ a1: "white rook" });
  await player.reads("#far-player", "Computer");
  await player.move("e8e7");
  await player.reads("#moves li", "12…Ke7");

  await player.loadFile(
    Buffer.from('\ufeff[White "Zoë"]\r\n\r\n1. d4 d5 2. c4 *', "utf16le"),
    "Play from here",
  );
  await player.reads("#far-player", /Zoë.*computer/);
  assert.deepEqual(await player.moves(3), ["d4", "d5", "c4"]);

  await player.press("Share");
  await player.reads("#share-pgn", "1. d4 d5 2. c4");
  await player.reads("#share-listing", "WP 34");
  await page.locator("#copy-fen").click();
  await player.reads("#copy-fen", "Copied");
  for (const [name, type] of [
    ["PNG", "image/png"],
    ["SVG", "image/svg+xml"],
  ]) {
    const picture = await fetch(await page.getByRole("link", { name }).getAttribute("href"));
    assert(picture.headers.get("content-type").startsWith(type));
  }
  assert((await player.saves("GIF of the game")).startsWith("GIF89a"));
  await player.press("Close");
  await player.press("Load");
  await page.keyboard.press("Control+v");
  const pasted = await page.getByLabel("PGN, FEN").inputValue();
  assert.equal(pasted, "rnbqkbnr/ppp1pppp/8/3p4/2PP4/8/PP2PPPP/RNBQKBNR b KQkq - 0 2");
});

browserTest("an analysis link and an export from Lichess load", async (player) => {
  await player.resume();
  await player.load("https://lichess.org/analysis/pgn/1._c4_e5_2._Nc3", "Play from here");
  assert.deepEqual(await player.moves(3), ["c4", "e5", "Nc3"]);
  const players = { white: { user: { name: "Ann" } }, black: { user: { name: "Bo" } } };
  await player.loadFile(
    Buffer.from(JSON.stringify({ id: "abcd1234", moves: "e4 e5", players })),
    "Play from here",
  );
  assert.deepEqual(await player.moves(2), ["e4", "e5"]);
  await player.reads("#near-player", "Ann");
});

browserTest(
  "a FEN from Share loads as the same position, under Chess960 or the house rules",
  async (player, page) => {
    const shared = async () => {
      await player.press("Share");
      const fen = await page.locator("#share-fen").textContent();
      await player.press("Close");
      return fen;
    };
    await player.resume();
    for (const [fen, rules] of [
      ["1r4kr/pppppppp/8/8/8/8/PPPPPPPP/1R4KR w KQkq - 0 1", "Chess960"],
      ["rnbqkbnr/8/8/8/8/1K6/2P5/7p w kq - 0 2", "house rules"],
    ]) {
      await player.load(fen, "Play from here");
      await player.reads("#rules-name", rules);
      await player.reads("#notice-text", rules);
      assert.equal(await shared(), fen);
    }

    // Nothing in this one shows its rules, but it is the position on the board.
    await player.resume({ moves: "e4", rules: "autochess" });
    await player.load(await shared(), "Play from here");
    await player.moves(0);
    await player.reads("#rules-name", "house rules");
  },
);

browserTest("a finished game that is loaded to play from keeps its own players", async (player, page) => {
  await player.resume();
  await player.load("1. e4 e5 2. Bc4 Nc6 3. Qh5 Nf6 4. Qxf7# 1-0", "Play from here");
  await player.moves(7);
  assert.match(await player.pgn(), /\[White "\?"\] \[Black "\?"\] \[Result "1-0"\]/);
  await player.press("Games");
  assert.match(await page.locator("#recent-games li").first().textContent(), /^White – Black1–04 moves/);
});

browserTest(
  "a file's games are offered as a list, and each button opens the chosen one",
  async (player, page) => {
    const choose = (hasText) => page.locator("#load-games button", { hasText }).click();
    await player.resume();
    const games = [
      '[White "Bo"]\n\n1. e4 e5 *',
      '[White "Cy"]\n\n1. e5 *',
      '[White "Di"] [Event "Final"]\n\n1. d4 1/2-1/2',
    ];
    await player.loadFile(Buffer.from(games.join("\n\n")));
    await player.reads("#load-count", "3 games");
    await choose("Cannot be read");
    await player.inDialog("Analyse");
    await player.reads("#load-error", "Game 2");
    await page.getByRole("searchbox").fill("final");
    await player.inDialog("Analyse");
    assert.deepEqual(await player.moves(1), ["d4"]);
    await player.reads("#tabs [aria-pressed=true]", "Analysis");

    await player.press("Load");
    await player.inDialog("Review");
    await player.reads("#figures", /\d%/);
    await player.press("Load");
    await choose("Bo");
    await player.inDialog("Play from here");
    assert.deepEqual(await player.moves(2), ["e4", "e5"]);
    await player.reads("#status", "Your move.");

    // The game that was opened twice is kept once.
    await player.press("Games");
    assert.equal(await page.locator("#recent-games li", { hasText: "Final" }).count(), 1);
  },
);
