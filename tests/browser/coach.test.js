// The coach: when it stops the game, what it says in passing, and its hints.

import assert from "node:assert/strict";
import { browserTest } from "./harness.js";
import { asksForReply } from "./network.js";

const COACHED = { settings: { coach: true } };
const computer = (color, elo = 900) => ({ elo, computer: color, seed: 1 });

browserTest(
  "the coach speaks up for a piece given away in a won game, and shows how it goes",
  async (player) => {
    await player.resume({ moves: "e4 e5 Nf3 Qh4 Nxh4 Nc6" }, computer("black"), COACHED);
    await player.move("f1a6");
    await player.reads("#question", /Ba6 loses a bishop.*bxa6/);
    await player.arrow("refutation", "b7a6");
    assert.deepEqual(await player.marked("lit"), ["a6"]);
    assert.equal(
      player.network.count("explain", ({ elo }) => elo === 900),
      1,
    );
    assert.equal(player.network.count("play", asksForReply), 0);
  },
);

browserTest("the coach says why a move is bad, and the reply waits for the player", async (player, page) => {
  await player.resume({ moves: "e4 e5 Bc4 Nc6 Qh5" }, computer("white", 2400));
  await page.getByLabel("Coach").check();
  await page.getByLabel("Your rating").selectOption("600");
  await player.move("g8f6");
  await player.reads("#question", /Qxf7#/);
  await player.arrow("refutation", "h5f7");
  await page.locator("#badge").getByLabel("blunder").waitFor();
  assert.equal(
    player.network.count("explain", ({ elo }) => elo === 600),
    1,
  );
  await player.enter("Take it back");
  await player.sees({ g8: "black knight" });
  assert(await player.focused());
  assert.equal(player.network.count("play", asksForReply), 0);

  await player.move("g8f6");
  await player.press("Play on");
  assert.equal((await player.moves(7)).at(-1), "Qxf7#");
});

browserTest("the coach's card outlasts a reload, a second tab and an offer of a draw", async (player) => {
  await player.resume({ moves: "e4 e5" }, computer("black"), COACHED);
  await player.move("f1a6");
  await player.reads("#question", "loses a bishop");

  await player.reload();
  const other = await player.inNewTab();
  await other.reads("#question", "loses a bishop");
  await player.page.bringToFront();
  await player.press("Offer draw");
  await player.reads("#notice-text", "declines");
  await player.reads("#question", "loses a bishop");
  await player.sees({ a6: "white bishop" });
  assert.equal(player.network.count("play", asksForReply), 0);

  await player.press("Take it back");
  await other.page.bringToFront();
  await other.sees({ f1: "white bishop" });
  assert(await other.page.locator("#question").isHidden());
});

browserTest("the coach names a threat, and is quiet when there is nothing to say", async (player, page) => {
  await player.resume({ moves: "e4" }, computer("white", 700), COACHED);
  // The test makes the computer's choices, and the server explains them.
  const reply = async (moves, move) => {
    const [turn, { played }] = await Promise.all(
      ["play", "explain"].map((route) => player.ask(route, { moves, move })),
    );
    return JSON.stringify({ ...turn, reply_explanation: played });
  };
  for (const [own, moves, move, count] of [
    ["e7e5", "e4 e5", "Bc4", 3],
    ["b8c6", "e4 e5 Bc4 Nc6", "Qh5", 5],
  ]) {
    assert.equal(await page.locator("#coach-notes").textContent(), "");
    const asked = player.network.hold("play", (body) => asksForReply(body) && body.explain);
    await player.move(own);
    (await asked).answer(200, await reply(moves, move));
    await player.moves(count);
  }
  await player.reads("#coach-notes", /Qh5 has a threat: Qxf7#/);
  await player.arrow("threat", "h5f7");
});

browserTest(
  "the coach praises a move that was hard to find, and lets the game go on",
  async (player, page) => {
    const opera =
      "e4 e5 Nf3 d6 d4 Bg4 dxe5 Bxf3 Qxf3 dxe5 Bc4 Nf6 Qb3 Qe7 Nc3 c6 Bg5 b5 Nxb5 cxb5 Bxb5+ Nbd7 O-O-O Rd8 Rxd7 Rxd7 Rd1 Qe6 Bxd7+ Nxd7";
    await player.resume({ moves: opera }, computer("black"), COACHED);
    await player.move("b3b8");
    await page
      .locator("#coach-notes")
      .getByLabel(/brilliant|great/)
      .waitFor();
    await player.moves(32);
    await player.reads("#coach-notes", "Qb8+");
  },
);

browserTest("each press of Hint gives more away: the idea, the piece, and the move", async (player, page) => {
  await player.resume({ fen: "6k1/5ppp/8/8/8/8/8/R3K3 w - - 0 1" }, computer("black"));
  const shown = async () => [await player.marked("lit"), await page.locator("#arrows > *").count()];
  await player.press("Hint");
  await player.reads("#coach-notes", /mate/);
  assert.deepEqual(await shown(), [[], 0]);
  await player.press("Hint");
  await player.reads("#coach-notes", "rook");
  assert.deepEqual(await shown(), [["a1"], 0]);
  await player.press("Hint");
  await player.arrow("suggested", "a1a8");
  assert(await player.button("Hint").isDisabled());

  await player.move("a1a8");
  await player.reads("#status", "White wins by checkmate.");
  assert.deepEqual(await shown(), [[], 0]);
  assert.equal(await page.locator("#coach-notes").textContent(), "");
});
