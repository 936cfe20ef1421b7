// Refusals, failures, slow answers, keys and proxies.

import assert from "node:assert/strict";
import { once } from "node:events";
import { createServer, request } from "node:http";
import { browserTest, startServer } from "./harness.js";

const BLACK_COMPUTER = { level: 1, computer: "black", seed: 1 };
const asksForReply = (route) => "level" in route.request().postDataJSON();

browserTest("the server's reasons for refusing a move and a position are shown", async (player, page) => {
  await player.resume({ moves: "d4 e6 Nc3 Bb4" });
  await player.move("c3d5");
  await player.reads("#notice-text", /pinned/);
  await player.sees({ c3: "white knight", d5: null });

  await player.load("8/8/8/8/8/8/8/K7 w - - 0 1", "Play from here");
  await player.reads("#load-error", /king/);
  await page.keyboard.press("Escape");
  assert.equal((await player.moves(4)).at(-1), "Bb4");
});

browserTest("a lost connection and a busy server are shown, and can be tried again", async (player, page) => {
  await player.resume({}, BLACK_COMPUTER);
  await page.route("**/v1/play", (route) => route.abort());
  await player.move("e2e4");
  await player.reads("#notice-text", "The server cannot be reached.");
  await player.sees({ e2: "white pawn", e4: null });

  const busy = { status: 503, json: { status: 503, code: "busy", detail: "<b>Busy</b>" } };
  await page.route("**/v1/play", (route) => (asksForReply(route) ? route.fulfill(busy) : route.continue()));
  await player.press("Try again");
  await player.reads("#notice-text", "<b>Busy</b>");
  assert.deepEqual(await player.moves(1), ["e4"]);

  await page.unrouteAll();
  await player.press("Dismiss");
  await player.press("Ask for the computer's move");
  await player.moves(2);
});

browserTest("a reply that is overtaken by an undo is never played", async (player, page) => {
  await player.resume({}, BLACK_COMPUTER);
  const held = [];
  await page.route("**/v1/play", (route) =>
    asksForReply(route) && !held.length ? held.push(route) : route.continue(),
  );
  await player.move("e2e4");
  await player.reads("#status", "thinking");
  const hungUp = page.waitForEvent("requestfailed");
  await player.press("Undo");
  assert.equal(await hungUp, held[0].request());
  await player.move("d2d4");
  assert.equal((await player.moves(2))[0], "d4");
});

browserTest("a saved game that the server refuses gives way to a new one", async (player, page) => {
  await page.addInitScript(() => (localStorage["autochess:/"] = '{"next": {"moves": ["e5"]}}'));
  await page.goto(player.url);
  await player.reads("#notice-text", "The saved game could not be restored.");
  await page.locator("#notice-action").click();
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

  await page.reload();
  await player.reads("#status", "Your move.");
  await player.press("Analysis");
  await player.reads("#search", /Depth \d/);
  assert.match(await page.locator("#curl").textContent(), /Bearer \$API_KEY/);
});

browserTest("the page works under a proxy's path prefix", async (player, page, t) => {
  const strays = [];
  const proxy = createServer((asked, answer) => {
    if (!asked.url.startsWith("/chess/")) return strays.push(asked.url) && answer.writeHead(404).end();
    const onward = request(player.url + asked.url.slice("/chess/".length), {
      method: asked.method,
      headers: asked.headers,
    });
    asked
      .pipe(onward)
      .on("response", (given) => given.pipe(answer.writeHead(given.statusCode, given.headers)));
  });
  await once(proxy.listen(0, "127.0.0.1"), "listening");
  t.after(() => proxy.close().closeAllConnections());

  await player.arrive(`http://127.0.0.1:${proxy.address().port}/chess/`);
  await player.move("e2e4");
  await player.moves(2);
  assert.equal(await page.locator("#drawings #white-knight").count(), 1);
  assert.match(await page.getByRole("link", { name: "API" }).evaluate((link) => link.href), /\/chess\/docs$/);
  assert.deepEqual(strays, []);
});
