// Review and live analysis.

import assert from "node:assert/strict";
import { readFile } from "node:fs/promises";
import { browserTest } from "./harness.js";

const MOVES = "1. e4 e5 2. Bc4 Nc6 3. Qh5 Nf6 4. Qxf7#";

browserTest("a pasted game is reviewed, with marks, a graph and the better move", async (player, page) => {
  await player.resume();
  await player.load(`[White "<img src=x>"]\n[Black "Black"]\n\n${MOVES} 1-0`, "Review");
  await player.reads("#moves .blunder", "Nf6??");
  await player.reads("#near-player b", "<img src=x>");
  await player.reads("#figures tr:first-child", /^<img src=x>\d+%/);
  assert.equal(await page.locator("#plot .blunder").count(), 1);

  const graph = page.getByRole("slider");
  const { width, height } = await graph.boundingBox();
  await graph.click({ position: { x: (width * 2) / 7, y: height / 2 } });
  await player.sees({ e5: "black pawn", f1: "white bishop" });

  await player.press("1 blunder");
  await player.reads("#verdict", /3…\sNf6\?\? \(#1\) is a blunder\. Better was/);
  await player.reads("#badge", "??");
  const better = await page.locator("#arrows .better").getAttribute("data-move");

  const [download] = await Promise.all([page.waitForEvent("download"), player.press("Save PGN")]);
  assert.match(await readFile(await download.path(), "utf8"), /<img src=x>[^]*Nf6 \$4/);

  await player.press("Try it");
  await page.locator("#moves .tried[aria-current=true]").waitFor();
  assert.deepEqual(await player.marked("last"), [better.slice(0, 2), better.slice(2, 4)].sort());
});

browserTest(
  "the game just played is reviewed, with progress, and anew once it changes",
  async (player, page) => {
    await player.resume({ moves: MOVES });
    const asked = new Promise((resolve) => page.route("**/v1/review*", resolve, { times: 1 }));
    await player.press("Review the game");
    await page.getByRole("progressbar").waitFor();
    await (await asked).continue();
    await player.reads("#verdict", /Qxf7# ends the game/);
    assert(await page.locator("#progress-bar").evaluate((bar) => bar.value > 0));

    await player.press("Play");
    await player.press("Undo");
    assert.equal((await player.moves(6)).at(-1), "Nf6");
    await player.press("Review");
    await player.reads("#moves .blunder", "Nf6??");
    assert.equal(await page.getByRole("slider").getAttribute("aria-valuemax"), "6");
  },
);

browserTest("analysis follows the board, and leaves the game as it was", async (player, page) => {
  await player.resume({ moves: "f3 e5 g4" });
  await player.press("Analysis");
  await player.reads("#lines button:first-child", /^#−12…\sQh4#$/);
  await player.reads("#lines button:nth-child(3)", /2…/);
  await page.locator("#arrows [data-move=d8h4]").waitFor();
  assert(Number(await page.getByRole("meter").getAttribute("aria-valuenow")) < 5);

  await page.locator("#lines button").first().click();
  await player.reads("#search", "Black wins by checkmate.");
  await player.press("Back to the game");
  await player.press("Previous move");
  await player.move("e2e4");
  await player.reads("#moves .tried", "e4");
  await player.reads("#search", /Depth \d/);

  const asked = new Promise((resolve) => page.route("**/stream", resolve));
  await player.press("Previous move");
  const search = (await asked).request();
  const hungUp = page.waitForEvent("requestfailed", (request) => request === search);
  await player.press("Play");
  await hungUp;
  assert.deepEqual(await player.moves(3), ["f3", "e5", "g4"]);
  assert.equal(await page.locator("#arrows path").count(), 0);
});

browserTest("a stream that fails, or stops short, is reported", async (player, page) => {
  await player.resume();
  const body = 'event: error\ndata: {"status": 500, "detail": "The search failed."}\n\n';
  await page.route("**/stream", (route) => route.fulfill({ body }));
  await player.press("Analysis");
  await player.reads("#notice-text", "The search failed.");

  await page.route("**/stream", (route) => route.fulfill({ body: ": nothing more\n\n" }));
  await player.press("Try again");
  await player.reads("#notice-text", "The server cannot be reached.");
});
