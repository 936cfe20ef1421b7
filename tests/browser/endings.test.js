// Draws and resignations, by the player, the computer, or either of two players.

import assert from "node:assert/strict";
import { browserTest } from "./harness.js";
import { asksForReply } from "./network.js";

const computer = (color, more) => ({ elo: 2000, computer: color, seed: 1, manners: true, ...more });

browserTest("a winning computer declines a draw, and a resignation can be undone", async (player) => {
  await player.resume({ fen: "rnbqkbnr/pppppppp/8/8/8/8/PPPPPPPP/4K3 w kq - 0 1" }, computer("black"));
  await player.press("Offer draw");
  await player.reads("#notice-text", "The computer declines the draw.");
  await player.enter("Resign");
  await player.reads("#moves .result", "0–1");
  assert.equal(await player.focused(), "Resign");
  await player.reload();
  await player.reads("#status", /resign/);
  await player.press("Undo");
  await player.reads("#status", "Your move.");
});

browserTest(
  "a draw that the player's move brings about can be claimed before the computer replies",
  async (player) => {
    await player.resume({ moves: "Nf3 Nf6 Ng1 Ng8 Nf3 Nf6 Ng1" }, computer("white"));
    await player.move("f6g8");
    await player.reads("#question", "three times");
    await player.reload();
    await player.press("Claim the draw");
    await player.reads("#result", "½–½");
    assert.equal(player.network.count("play", asksForReply), 0);
  },
);

browserTest("the computer resigns a lost game, and plays it out if that is undone", async (player) => {
  const next = { fen: "4k3/pppppppp/8/8/8/8/PPPPPPPP/RNBQKBNR b KQ - 0 30" };
  // Like people, some seeds play on.
  let seed = 1;
  while (!(await player.ask("play", { ...next, ...computer("black", { seed }) })).status.over) seed++;
  await player.resume(next, computer("black", { seed }));
  await player.reads("#standing", /resign.*1–0/);
  await player.reads("#remark", "press Undo");
  await player.press("Undo");
  await player.moves(1);
  await player.reads("#status", "Your move.");
});

browserTest(
  "the computer's offer of a draw outlasts a reload, and is declined or accepted",
  async (player, page) => {
    const offered = { moves: ["e2e4", "e7e5"], draw_offered: true };
    await player.resume(offered, computer("black"));
    await player.reload();
    await player.reads("#question", "The computer offers a draw.");
    await player.press("Decline");
    await page.locator("#question").waitFor({ state: "hidden" });
    await player.reads("#status", "Your move.");

    await player.resume(offered, computer("black"));
    await player.press("Accept");
    await player.reads("#standing", /agree.*½–½/);
  },
);

browserTest(
  "of two players, the one who has just moved offers a draw, until it is answered",
  async (player, page) => {
    const isGone = () => page.locator("#question").waitFor({ state: "hidden" });
    await player.resume();
    await player.move("e2e4");
    await player.moves(1);
    await player.press("Offer draw");
    await player.reads("#question", "White offers a draw.");
    await player.press("Decline");
    await isGone();

    await player.press("Offer draw");
    const other = await player.inNewTab();
    await other.reads("#question", "White offers a draw.");
    await other.move("e7e5");
    await other.moves(2);
    await page.bringToFront();
    await isGone();

    await player.press("Offer draw");
    await player.reads("#question", "Black offers a draw.");
    await player.press("Accept");
    await player.reads("#status", /agree/);
  },
);

browserTest("two players are asked who resigns, and claim a draw by repetition", async (player, page) => {
  await player.resume({ moves: "Nf3 Nf6 Ng1 Ng8 Nf3 Nf6 Ng1" });
  await player.press("Resign");
  await player.reads("#question", "Who resigns?");
  assert.deepEqual(await page.locator("#answers button").allTextContents(), [
    "White resigns",
    "Black resigns",
    "Cancel",
  ]);
  await player.press("White resigns");
  await player.reads("#result", "0–1");
  await player.press("Undo");
  await player.move("f6g8");
  await player.press("Claim draw");
  await player.reads("#standing", /three.*½–½/);
});
