// A game from start to end: the computer, undo, endings, reloads, loading and sharing.

import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { browserTest } from "./harness.js";

const BLACK_COMPUTER = { level: 2, computer: "black", seed: 1 };

browserTest(
  "the computer replies, a reload keeps the game, and undo takes back a turn",
  async (player, page) => {
    await player.arrive();
    await player.newGame("Black", "2", "Chess960");
    await player.moves(1);
    await player.move("e7e6");
    const moves = await player.moves(3);
    const board = () => page.getByRole("grid").ariaSnapshot();
    const before = await board();

    await page.reload();
    assert.deepEqual(await player.moves(3), moves);
    assert.equal(await board(), before);
    await player.reads("#far-player", /Computer.*level 2/);

    await player.press("Undo");
    assert.deepEqual(await player.moves(1), moves.slice(0, 1));
    await player.sees({ e7: "black pawn", e6: null });
    assert(await page.getByRole("button", { name: "Undo" }).isDisabled());
  },
);

browserTest("a hint shows the mate, and playing it beats the computer", async (player, page) => {
  await player.resume({ fen: "6k1/5ppp/8/8/8/8/8/R3K3 w - - 0 1" }, BLACK_COMPUTER);
  await player.press("Hint");
  await page.locator("#arrows [data-move=a1a8]").waitFor();
  await player.move("a1a8");
  await player.reads("#status", "White wins by checkmate.");
  assert.equal(await page.locator("#arrows path").count(), 0);
  await player.press("Play again");
  await player.sees({ e2: "white pawn" });
});

browserTest("a winning computer declines a draw, and a resignation can be undone", async (player, page) => {
  await player.resume({ fen: "rnbqkbnr/pppppppp/8/8/8/8/PPPPPPPP/4K3 w kq - 0 1" }, BLACK_COMPUTER);
  await player.press("Offer draw");
  await player.reads("#notice-text", "The computer declines the draw.");
  await player.press("Resign");
  await player.reads("#moves .result", "0–1");
  await page.reload();
  await player.reads("#status", /resign/);
  await player.press("Undo");
  await player.reads("#status", "Your move.");
});

browserTest("two players agree a draw, and claim one by repetition", async (player) => {
  await player.resume({ moves: "Nf3 Nf6 Ng1 Ng8 Nf3 Nf6 Ng1" });
  await player.press("Offer draw");
  await player.press("Accept");
  await player.reads("#status", /agree/);
  await player.press("Undo");
  await player.move("f6g8");
  await player.press("Claim draw");
  await player.reads("#moves .result", "½–½");
  await player.reads("#status", /three/);
});

browserTest(
  "a listing, a FEN and a UTF-16 PGN file load, and come back out",
  async (player, page) => {
    await player.resume();
    await player.load("WK 60, WP 52, BK 04, TURN W", "Play from here");
    await player.sees({ e2: "white pawn", d2: null });
    await player.move("e2e4");
    await player.moves(2);

    await player.load("4k3/8/8/8/8/8/8/R3K3 b - - 0 12", "Play from here");
    await player.sees({ a1: "white rook" });
    await player.reads("#far-player", "Computer");
    await player.move("e8e7");
    await player.reads("#moves li", "12…Ke7");

    await player.press("Load");
    const buffer = Buffer.from('\ufeff[White "Zoë"]\r\n\r\n1. d4 d5 2. c4 *', "utf16le");
    await page.getByLabel("Or a file").setInputFiles({ name: "game.pgn", mimeType: "", buffer });
    await player.press("Play from here");
    assert.deepEqual(await player.moves(3), ["d4", "d5", "c4"]);

    await player.press("Share");
    await player.reads("#share-pgn", "1. d4 d5 2. c4");
    await player.reads("#share-listing", "WP 34");
    await page.locator("#copy-fen").click();
    await player.reads("#copy-fen", "Copied");
    const copied = await page.evaluate(() => navigator.clipboard.readText());
    assert.equal(copied, "rnbqkbnr/ppp1pppp/8/3p4/2PP4/8/PP2PPPP/RNBQKBNR b KQkq - 0 2");
    for (const [name, type] of [
      ["PNG", "image/png"],
      ["SVG", "image/svg+xml"],
    ]) {
      const picture = await fetch(await page.getByRole("link", { name }).getAttribute("href"));
      assert(picture.headers.get("content-type").startsWith(type));
    }
  },
  { permissions: ["clipboard-read", "clipboard-write"] },
);

browserTest("the curl command, run in a shell, gets the answer that the page got", async (player, page) => {
  const run = async () => {
    const command = await page.locator("#curl").textContent();
    return JSON.parse(
      execFileSync("sh", ["-c", command], { stdio: "pipe", env: { PATH: process.env.PATH } }),
    );
  };
  await player.resume({ moves: ["e4"] });
  await player.move("c7c5");
  await player.moves(2);
  assert.equal((await run()).played.san, "c5");

  // The server overlooks a stray quote, and a shell would not.
  await page.getByLabel("Type a move").fill("Nf3'");
  await page.keyboard.press("Enter");
  await player.moves(3);
  assert.equal((await run()).played.san, "Nf3");
});
