// Refusals, failures, slow answers, keys and proxies.

import assert from "node:assert/strict";
import { browserTest, startServer } from "./harness.js";
import { asksForReply } from "./network.js";

const BLACK_COMPUTER = { level: 1, computer: "black", seed: 1 };

browserTest("the server's reasons for refusing a move and a position are shown", async (player, page) => {
  await player.resume({ moves: "d4 e6 Nc3 Bb4" });
  await player.move("c3d5");
  await player.reads("#notice-text", /pinned/);
  await player.sees({ c3: "white knight", d5: null });

  for (const [text, reason] of [
    ["8/8/8/8/8/8/8/K7 w - - 0 1", /king/],
    ["https://example.org/game/123?move=4", /^The link holds no position and no moves/],
    ["Dear Sam, here is my game", /^There is no chess game or position in that text/],
    ["1. e4 e5 2. Ke3", /^White's move 2: .*cannot move to e3/],
  ]) {
    await player.load(text, "Play from here");
    await player.reads("#load-error", reason);
    await player.press("Close");
  }
  await player.loadFile(Buffer.from("\n"), "Review");
  await player.reads("#load-error", "That file is empty.");
  await page.keyboard.press("Escape");
  assert.equal((await player.moves(4)).at(-1), "Bb4");
});

browserTest("a failed move and a failed reply are shown, and can be tried again", async (player) => {
  await player.resume({}, BLACK_COMPUTER);
  player.network.hold("play").then((held) => held.answer(502, "<h1>Bad gateway</h1>"));
  await player.move("e2e4");
  await player.reads("#notice-text", "The server answered with status 502.");
  await player.sees({ e2: "white pawn", e4: null });

  player.network.refuse("play", asksForReply, "<b>Busy</b>");
  await player.press("Try again");
  await player.reads("#notice-text", "<b>Busy</b>");
  assert.deepEqual(await player.moves(1), ["e4"]);

  await player.press("Dismiss");
  await player.press("Ask for the computer's move");
  await player.moves(2);
});

browserTest("a reply that hangs is given up, and asked for again", async (player, page) => {
  await player.resume({ moves: "e4 e5" }, BLACK_COMPUTER);
  const asked = player.network.hold("play", asksForReply);
  // The test rings the page's long timers itself, so as not to wait for them.
  await page.evaluate(() => {
    const set = setTimeout;
    window.setTimeout = (ring, wait) => (wait > 5000 && (window.timeOut = ring), set(ring, wait));
  });
  await player.move("g1f3");
  const reply = await asked;
  await page.evaluate(() => window.timeOut());
  await player.reads("#notice-text", "The server did not answer in time.");
  await reply.hungUp;
  await player.press("Try again");
  await player.moves(4);
});

browserTest("a slow request is shown, and what the player does next waits for it", async (player, page) => {
  await player.resume({ fen: "rnbqkbnr/pppppppp/8/8/8/8/PPPPPPPP/4K3 w kq - 0 1" }, BLACK_COMPUTER);
  const move = player.network.hold("play");
  await player.move("e2e4");
  await player.press("Offer draw");
  await player.reads("#pending", "Sending your move… Offering a draw…");
  (await move).pass();
  await player.reads("#notice-text", "The computer declines the draw.");
  assert.equal((await player.moves(2))[0], "e4");

  const start = player.network.hold("play");
  await player.newGame();
  await player.reads("#pending", "Starting a new game…");
  assert.deepEqual(await player.marked("movable"), []);
  assert(await player.button("Resign").isDisabled());
  await player.click("d2");
  await player.click("d4");
  (await start).pass();
  await player.sees({ d1: "white queen", d2: "white pawn" });
  assert.equal(await page.locator("#pending").textContent(), "");
});

browserTest("a reply that is overtaken by an undo is never played", async (player) => {
  await player.resume({}, BLACK_COMPUTER);
  const asked = player.network.hold("play", asksForReply);
  await player.move("e2e4");
  const reply = await asked;
  await player.reads("#status", "thinking");
  await player.press("Undo");
  await reply.hungUp;
  await player.move("d2d4");
  assert.equal((await player.moves(2))[0], "d4");
});

browserTest(
  "analysis, a review and a listing say that they failed, after the notice has gone",
  async (player) => {
    const stream = (text) => player.network.hold("bestmove/stream").then((held) => held.answer(200, text));
    await player.resume({ moves: "e4" }, null, { settings: { showsEngine: true } });
    stream('event: error\ndata: {"status": 500, "detail": "The search failed."}\n\n');
    await player.press("Analysis");
    await player.reads("#notice-text", "The search failed.");
    stream(": nothing more\n\n");
    await player.press("Try again");
    await player.reads("#notice-text", "The server cannot be reached.");
    await player.press("Dismiss");
    await player.press("Analyse again");
    await player.reads("#search", /Depth \d/);

    player.network.refuse("explain");
    await player.press("Previous move");
    await player.press("Dismiss");
    await player.reads("#assessment", "The analysis failed.");
    await player.press("Analyse again");
    await player.reads("#assessment", /equal|better/);

    await player.press("Next move");
    player.network.refuse("review");
    await player.press("Review");
    await player.press("Dismiss");
    await player.press("Review again");
    await player.reads("#figures", /\d%/);

    player.network.refuse("position");
    await player.press("Share");
    await player.reads("#share-listing", "The server is busy.");
    assert(await player.page.locator("#copy-listing").isDisabled());
    await player.press("Try again");
    await player.reads("#share-listing", "WP 36");
  },
);

browserTest(
  "a reload while the server is down shows the game, which goes on afterwards",
  async (player, page) => {
    await player.resume({}, BLACK_COMPUTER);
    await player.move("e2e4");
    const moves = await player.moves(2);
    player.network.isDown = true;
    await page.reload();
    await player.reads("#notice-text", "502");
    await player.sees({ e4: "white pawn" });
    assert.deepEqual(await player.moves(2), moves);
    assert.match(await player.pgn(), /1\. e4/);
    const other = await player.inNewTab();
    assert.deepEqual(await other.moves(2), moves);
    await other.page.close();

    player.network.isDown = false;
    await player.move("g1f3");
    await player.moves(4);
  },
);

browserTest("a premove is dropped with the move that it was to follow", async (player) => {
  await player.resume({}, BLACK_COMPUTER);
  const asked = player.network.hold("play", ({ move }) => move);
  await player.move("e2e4", "g1f3");
  assert.deepEqual(await player.marked("premove"), ["f3", "g1"]);
  (await asked).answer(502, "");
  await player.reads("#notice-text", "502");
  await player.sees({ e2: "white pawn", g1: "white knight" });
  assert.equal(
    player.network.count("play", ({ move }) => move),
    1,
  );
});

browserTest("a move waits for a coach that is busy, and is never let through unseen", async (player) => {
  await player.resume({ moves: "e4 e5" }, BLACK_COMPUTER, { settings: { coach: true } });
  player.network.refuse("explain");
  await player.move("f1a6");
  await player.reads("#notice-text", "The server is busy.");
  await player.sees({ f1: "white bishop" });
  await player.press("Try again");
  await player.reads("#question", "loses a bishop");
});

browserTest("a saved game that the server refuses gives way to a new one", async (player) => {
  await player.arriveWith({ "autochess:/": '{"next": {"moves": ["e5"]}}' });
  await player.reads("#notice-text", "The game cannot be opened.");
  await player.newGame();
  await player.reads("#status", "Your move.");
});

browserTest("a server that wants a key is given one, for streams too", async (player, page, t) => {
  const key = "a-key-for-the-browser-tests";
  const server = await startServer("--api-keys", key);
  t.after(server.stop);
  await page.goto(server.url);
  await page.getByLabel("API key").fill("wrong");
  await player.press("Use this key");
  await player.reads("#key-error", "The server refused that key.");
  await page.getByLabel("API key").fill(key);
  await player.press("Use this key");
  await player.reads("#status", "Your move.");

  await player.reload();
  await player.press("Analysis");
  await page.getByText("Engine lines").click();
  await player.reads("#search", /Depth \d/);
  assert.match(await page.locator("#curl").textContent(), /Bearer \$API_KEY/);
});

browserTest(
  "the page works under a proxy's path prefix",
  async (player, page) => {
    await player.arrive();
    await player.move("e2e4");
    await player.moves(2);
    assert.equal(await page.locator("#drawings #white-knight").count(), 1);
    await player.press("API");
    assert.match(
      await page.getByRole("link", { name: "Every route" }).evaluate((link) => link.href),
      /\/chess\/docs$/,
    );
    assert.deepEqual(player.network.strays, []);
  },
  { prefix: "/chess/" },
);
