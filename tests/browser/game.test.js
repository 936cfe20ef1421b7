// A game from start to end: the computer, undo, reloads and another game.

import assert from "node:assert/strict";
import { execFile } from "node:child_process";
import { promisify } from "node:util";
import { browserTest } from "./harness.js";
import { asksForReply } from "./network.js";

const BLACK_COMPUTER = { level: 2, computer: "black", seed: 1 };

browserTest(
  "the computer replies at the chosen rating, a reload keeps the game, and undo takes back a turn",
  async (player, page) => {
    await player.arrive();
    await player.press("New game");
    await page.getByRole("slider", { name: "Rating" }).fill("650");
    for (const name of ["Black", "Chess960"]) await page.getByRole("radio", { name }).check();
    await player.press("Start");
    await player.moves(1);
    assert(player.network.requests.some(({ body }) => body.elo === 650 && body.computer === "white"));
    await player.move("e7e6");
    const moves = await player.moves(3);
    const board = () => page.getByRole("grid").ariaSnapshot();
    const before = await board();

    await player.reload();
    assert.deepEqual(await player.moves(3), moves);
    assert.equal(await board(), before);
    await player.reads("#far-player", /Computer.*650/);

    await player.press("Undo");
    assert.deepEqual(await player.moves(1), moves.slice(0, 1));
    await player.sees({ e7: "black pawn", e6: null });
    assert(await page.getByRole("button", { name: "Undo" }).isDisabled());
  },
);

browserTest("Play again starts the same kind of game, whatever was last chosen", async (player, page) => {
  await player.arrive();
  await player.press("New game");
  await page.getByRole("slider", { name: "Rating" }).fill("650");
  for (const name of ["Black", "Autochess", "5+3"]) await page.getByRole("radio", { name }).check();
  await player.press("Start");
  await player.moves(1);
  await player.press("Resign");
  await player.reads("#result", "1–0");
  await player.newGame("Two players", "Standard", "None");
  await player.moves(0);

  await player.goBackTo("Against 650");
  await player.press("Play again");
  await player.reads("#status", "Your move.");
  await player.moves(1);
  await player.reads("#far-player", /Computer.*650/);
  assert.match(await player.pgn(), /White "Autochess 650".*TimeControl "300\+3".*Variant "Autochess"/);
});

browserTest("a move that is typed while the computer thinks is answered, and kept", async (player, page) => {
  await player.resume({}, BLACK_COMPUTER);
  const asked = player.network.hold("play", asksForReply);
  await player.move("e2e4");
  const reply = await asked;
  await player.type("Nf3");
  await player.reads("#notice-text", "It is the computer's move.");
  reply.pass();
  await player.square("g1", ".movable").waitFor();
  await player.reads("#status", "Your move.");
  await page.keyboard.press("Enter");
  assert.equal((await player.moves(4))[2], "Nf3");
});

browserTest("a click on an earlier position goes back to the game", async (player) => {
  await player.resume({ moves: "e4 e5" }, BLACK_COMPUTER);
  await player.press("Previous move");
  await player.reads("#status", "An earlier position.");
  await player.click("a4");
  await player.reads("#status", "Your move.");
});

browserTest("the curl command, run in a shell, gets the answer that the page got", async (player, page) => {
  const run = async () => {
    const command = await page.locator("#curl").textContent();
    const { stdout } = await promisify(execFile)("sh", ["-c", command], { env: { PATH: process.env.PATH } });
    return JSON.parse(stdout);
  };
  await player.resume({ moves: ["e4"] });
  await player.move("c7c5");
  await player.moves(2);
  assert.equal((await run()).played.san, "c5");

  // The server overlooks a stray quote, and a shell would not.
  await player.type("Nf3'");
  await player.moves(3);
  assert.equal((await run()).played.san, "Nf3");
});
