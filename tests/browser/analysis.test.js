// Analysis: who is better, the plans, the candidate moves, and the engine's lines.

import assert from "node:assert/strict";
import { browserTest } from "./harness.js";

/** White has an extra pawn, passed, on a5. */
const PASSED_PAWN = "r5k1/5ppp/8/P7/8/8/5PPP/R5K1 w - - 0 30";

browserTest(
  "analysis says who is better, and shows a reason or a plan that is pointed at",
  async (player, page) => {
    await player.resume({ fen: PASSED_PAWN });
    await player.press("Analysis");
    await player.reads("#assessment b", /^White is .*(better|winning)/);
    await player.button("Passed pawn").hover();
    await player.square("a5", ".lit").waitFor();
    await page.mouse.move(0, 0);
    await player.square("a5", ":not(.lit)").waitFor();

    await player.load("1. e4 e5 2. Nf3 Nc6", "Analyse");
    await player.reads("#assessment b", /equal|a little better/);
    await page.locator("#plans button", { hasText: "plan is" }).first().focus();
    await page.locator("#squares .lit").first().waitFor();
  },
);

browserTest(
  "a candidate shows how often it is played, says why not, and can be played",
  async (player, page) => {
    await player.resume({ moves: "e4 e5 Bc4 Nc6 Qh5" }, null, { settings: { rating: 600 } });
    await player.press("Analysis");
    await player.reads("#plans", /White threatens 4\.\sQxf7#/);
    await player.reads("#played-by", "600");
    const knight = page.locator("#candidates li", { has: player.button("Why not Nf6?") });
    assert.match(await knight.locator(".share").textContent(), /^\d+%$/);
    await player.press("Why not Nf6?");
    await player.reads("#candidates p:visible", "Qxf7#");
    await player.arrow("refutation", "h5f7");

    await knight.locator(".move").click();
    await player.reads("#tried", /Nf6 allows mate/);
    await player.reads("#assessment", /White/);
    await player.reads("#moves .tried", "Nf6");
  },
);

browserTest("the engine's lines follow the board, and leave the game as it was", async (player, page) => {
  await player.resume({ moves: "f3 e5 g4" });
  await player.press("Analysis");
  await page.getByText("Engine lines").click();
  await player.reads("#lines button:first-child", /^M12…\sQh4#$/);
  await player.reads("#lines button:nth-child(3)", /2…/);
  await player.arrow("suggested", "d8h4");
  assert(Number(await page.getByRole("meter").getAttribute("aria-valuenow")) < 5);

  await page.locator("#lines button").first().click();
  await player.reads("#assessment", "checkmate");
  await player.press("Back to the game");
  await player.press("Previous move");
  await player.move("e2e4");
  await player.reads("#moves .tried", "e4");
  await player.reads("#search", /Depth \d/);

  const asked = player.network.hold("bestmove/stream");
  await player.press("Previous move");
  const search = await asked;
  await player.press("Play");
  await search.hungUp;
  assert.deepEqual(await player.moves(3), ["f3", "e5", "g4"]);
  assert.equal(await page.locator("#arrows path").count(), 0);
});
