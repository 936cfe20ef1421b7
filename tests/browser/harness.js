// One server and one browser for a file of tests, and a fresh tab for each test.

import assert from "node:assert/strict";
import { spawn } from "node:child_process";
import { existsSync } from "node:fs";
import { delimiter, join } from "node:path";
import { createInterface } from "node:readline";
import { after, before, test } from "node:test";
import { fileURLToPath } from "node:url";
import { chromium } from "playwright-core";
import { Player } from "./player.js";

const ROOT = fileURLToPath(new URL("../..", import.meta.url));
const SERVER = process.env.BOARD_TEST_SERVER ?? join(ROOT, "target/debug/autochess");
/** Only so that a broken page fails its test and does not hang it. */
const GIVE_UP_MS = 30_000;

export function findChromium() {
  const names = ["chromium", "chromium-browser", "google-chrome"];
  const paths = process.env.PATH.split(delimiter).flatMap((folder) =>
    names.map((name) => join(folder, name)),
  );
  const found = process.env.BOARD_TEST_CHROMIUM ?? paths.find(existsSync);
  assert(found, "Chromium is not on the PATH. Install it, or name it in BOARD_TEST_CHROMIUM.");
  return found;
}

/** A server that is untouched by the settings of whoever runs the tests. */
export function startServer(...flags) {
  const env = Object.fromEntries(
    Object.entries(process.env).filter(([name]) => !name.startsWith("AUTOCHESS_")),
  );
  const server = spawn(SERVER, ["--listen", "127.0.0.1:0", "--hash-mb", "8", ...flags], { env });
  process.on("exit", () => server.kill("SIGKILL"));
  return new Promise((resolve, reject) => {
    const log = [];
    server.on("error", reject).on("close", () => reject(new Error(`The server ended:\n${log.join("\n")}`)));
    createInterface(server.stderr).on("line", (line) => {
      log.push(line);
      const url = line.match(/http:\/\/[\d.:]+/)?.[0];
      if (url) resolve({ url: `${url}/`, stop: () => server.kill("SIGKILL") });
    });
  });
}

let server, browser;

before(async () => {
  server = await startServer();
  browser = await chromium.launch({ executablePath: findChromium(), args: ["--disable-gpu"] });
});

after(async () => {
  server?.stop();
  await browser?.close();
});

/**
 * A test with a tab of its own, which has not yet opened the page. It also fails on an uncaught error, on
 * a breach of the content security policy, and on a request to any other host.
 */
export function browserTest(name, run, contextOptions = {}) {
  test(name, async (t) => {
    const defaults = { viewport: { width: 1100, height: 800 }, reducedMotion: "reduce" };
    const context = await browser.newContext({ ...defaults, ...contextOptions });
    t.after(() => context.close());
    context.setDefaultTimeout(GIVE_UP_MS);
    const page = await context.newPage();
    const faults = [];
    page.on("pageerror", (error) => faults.push(error.stack));
    page.on(
      "console",
      (message) => /Content.Security.Policy/i.test(message.text()) && faults.push(message.text()),
    );
    page.on("request", (request) => request.url().includes("//127.0.0.1:") || faults.push(request.url()));
    try {
      await run(new Player(page, server.url), page, t);
    } finally {
      assert.deepEqual(faults, []);
    }
  });
}
