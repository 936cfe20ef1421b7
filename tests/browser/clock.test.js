// A game on a clock, and premoves. The page's time of day stands still, except where a test moves it.

import assert from "node:assert/strict";
import { browserTest } from "./harness.js";
import { asksForReply } from "./network.js";

const COMPUTER = { elo: 1500, computer: "black", seed: 1 };
const NOON = Date.UTC(2026, 0, 1, 12);

/** It has a window of its own, since a fake clock cannot be taken out again. `wait` takes seconds. */
function clockTest(name, run) {
  const withTime = async (player, page) => {
    let now = NOON;
    const wait = (seconds) => page.clock.setFixedTime((now += 1000 * seconds));
    await wait(0);
    await run(player, wait, page);
  };
  browserTest(name, withTime, { device: {} });
}

/** A game of ten minutes and five seconds a move, with White's clock running after the two free moves. */
const underWay = (player, next = { moves: ["e2e4", "e7e5"] }, opponent = COMPUTER) =>
  player.resume(next, opponent, {
    clock: { initial: 600_000, increment: 5000, left: [600_000, 600_000], spent: 0, since: NOON },
  });

const setHidden = (page, isHidden) =>
  page.evaluate((value) => {
    Object.defineProperty(document, "hidden", { value, configurable: true });
    document.dispatchEvent(new Event("visibilitychange"));
  }, isHidden);

clockTest(
  "there is no clock unless one is chosen, and the computer takes its time",
  async (player, wait, page) => {
    await player.arrive();
    assert.equal(await page.getByRole("timer").count(), 0);
    await player.newGame("10+5");
    await player.reads("#near-clock", "10:00");
    await wait(30);
    await player.move("e2e4");
    await player.moves(2);
    await player.reads("#near-clock.running", "10:00");

    await wait(20);
    const asked = player.network.hold("play", asksForReply);
    await player.move("g1f3");
    (await asked).passWith({ think_ms: 100_000 });
    const { wtime, btime, winc, manners } = player.network.requests.at(-1).body;
    assert.deepEqual([wtime, btime, winc, manners], [585_000, 600_000, 5000, true]);
    await wait(7);
    await player.reads("#far-clock.running", "9:53");
    await player.moves(3);

    await wait(500);
    await page.clock.fastForward(100_000);
    await player.moves(4);
    await player.reads("#far-clock", "8:25");
    await player.reads("#near-clock.running", "9:45");
    assert.match(await player.pgn(), /2\. Nf3 { \[%clk 0:09:45\] } 2\.\.\. \S+ { \[%clk 0:08:25\] }/);
  },
);

clockTest("a fallen flag loses, unless the other side could never mate", async (player, wait) => {
  await underWay(player);
  await wait(600);
  await player.reads("#standing", /time.*0–1/);
  await player.reads("#near-clock", "0:00.0");
  assert.match(await player.pgn(), /Termination "Time forfeit"/);
  await player.press("Undo");
  await player.reads("#near-clock.running", "10:00");

  await underWay(player, { fen: "4k3/8/8/8/8/8/8/Q3K3 w - - 0 1", moves: ["a1a2", "e8e7"] });
  await player.reads("#result", "½–½");
});

clockTest(
  "the clock runs through a reload, and waits for a page that was closed",
  async (player, wait, page) => {
    await underWay(player);
    const leave = async (seconds) => {
      await page.goto(`${player.url}web/favicon.svg`);
      await wait(seconds);
      await page.goto(player.url);
      await player.square("g1", ".movable").waitFor();
    };
    await wait(60);
    await leave(3);
    await player.reads("#near-clock.running", "8:57");
    await leave(86_400);
    await player.reads("#near-clock.running", "8:57");

    await player.newGame();
    await player.moves(0);
    await wait(3600);
    await player.goBackTo("1 move");
    await player.moves(2);
    await wait(7);
    await player.reads("#near-clock.running", "8:50");
  },
);

clockTest(
  "a hidden tab's clock runs, but never on a move that cannot have been seen",
  async (player, wait, page) => {
    await underWay(player);
    await setHidden(page, true);
    await wait(60);
    await setHidden(page, false);
    await player.reads("#near-clock.running", "9:00");

    const asked = player.network.hold("play", asksForReply);
    await player.move("g1f3");
    const reply = await asked;
    await setHidden(page, true);
    await wait(3600);
    reply.passWith({ think_ms: 10_000 });
    await player.reads("#far-clock", "9:50");
    await player.moves(3);
    await setHidden(page, false);
    await player.moves(4);
    await player.reads("#near-clock.running", "9:05");
  },
);

clockTest(
  "the player does not pay for a server that is down, or for the coach",
  async (player, wait, page) => {
    await underWay(player);
    await page.getByLabel("Coach").check();
    await wait(10);
    player.network.isDown = true;
    await player.move("f1a6");
    await player.reads("#notice-text", "502");
    await wait(3600);
    player.network.isDown = false;
    await player.press("Try again");
    await player.reads("#question", "loses a bishop");
    await wait(3600);
    await player.reads("#near-clock", "9:55");
    await player.reads("#far-clock", "10:00");

    // An illegal move does not stop it.
    await player.press("Take it back");
    await player.move("e4e6");
    await player.reads("#notice-text", "illegal");
    await wait(15);
    await player.reads("#near-clock.running", "9:45");
  },
);

browserTest(
  "a premove is played once the computer has moved, unless it is cancelled or illegal",
  async (player, page) => {
    await player.resume({}, COMPUTER);
    const premove = async (own, early, meanwhile) => {
      await player.reads("#status", "Your move.");
      const asked = player.network.hold("play", asksForReply);
      await player.move(own);
      const reply = await asked;
      await player.move(early);
      assert.deepEqual(await player.marked("premove"), [early.slice(0, 2), early.slice(2)].sort());
      await meanwhile?.();
      reply.pass();
    };
    await premove("a2a3", "g1f3");
    assert.equal((await player.moves(4))[2], "Nf3");

    await premove("h2h3", "b1c3", () => page.locator("#squares").click({ button: "right" }));
    await player.moves(6);
    // Only the way that the piece moves counts, so the rook may aim past its own pawn.
    await premove("b2b3", "h1h8");
    await player.moves(8);
    await player.reads("#status", "Your move.");
    await player.sees({ b1: "white knight", h1: "white rook" });
    assert.deepEqual(await player.marked("premove"), []);
    assert.equal(await page.locator("#notice-text").textContent(), "");
  },
);
