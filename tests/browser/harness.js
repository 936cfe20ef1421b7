// One server, one browser and one tab. Each test comes through a port of its own, so it finds nothing stored.

import assert from "node:assert/strict";
import { spawn } from "node:child_process";
import { existsSync } from "node:fs";
import { delimiter, join } from "node:path";
import { createInterface } from "node:readline";
import { after, before, test } from "node:test";
import { fileURLToPath } from "node:url";
import { chromium, firefox } from "playwright-core";
import { Network } from "./network.js";
import { Player } from "./player.js";

const ROOT = fileURLToPath(new URL("../..", import.meta.url));
const SERVER = process.env.BOARD_TEST_SERVER ?? join(ROOT, "target/debug/autochess");
/** Only so that a broken page fails its test and does not hang it. */
const GIVE_UP_MS = 30_000;

const BROWSERS = {
  chromium: {
    type: chromium,
    programs: ["chromium", "chromium-browser", "google-chrome"],
    launch: { args: ["--disable-gpu"] },
    context: { reducedMotion: "reduce" },
  },
  // This channel drives an ordinary Firefox by WebDriver BiDi. Playwright is held at a version that asks
  // for no command that Firefox ESR lacks.
  firefox: {
    type: firefox,
    programs: ["firefox-esr", "firefox"],
    launch: { channel: "moz-firefox", firefoxUserPrefs: { "ui.prefersReducedMotion": 1 } },
    context: {},
  },
};
export const BROWSER = process.env.BOARD_TEST_BROWSER ?? "chromium";

function launch() {
  const { type, programs, launch } = BROWSERS[BROWSER];
  const variable = `BOARD_TEST_${BROWSER.toUpperCase()}`;
  const paths = process.env.PATH.split(delimiter).flatMap((folder) =>
    programs.map((name) => join(folder, name)),
  );
  const executablePath = process.env[variable] ?? paths.find(existsSync);
  assert(executablePath, `${programs[0]} is not on the PATH. Install it, or name it in ${variable}.`);
  return type.launch({ executablePath, ...launch });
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

const VIEWPORT = { width: 1100, height: 800 };

let server, browser, sharedTab;

before(async () => {
  server = await startServer();
  browser = await launch();
  // A window takes Firefox longer to open than most tests take.
  sharedTab = await newTab();
});

after(async () => {
  server?.stop();
  await browser?.close();
});

async function newTab(options) {
  const context = await browser.newContext({ viewport: VIEWPORT, ...BROWSERS[BROWSER].context, ...options });
  context.setDefaultTimeout(GIVE_UP_MS);
  return context.newPage();
}

/**
 * A test that has not yet opened the page. It also fails on an uncaught error, on a breach of the content
 * security policy, and on a request to any other host. With `device` it has a window of its own.
 */
export function browserTest(name, run, { skip, prefix, device } = {}) {
  test(`${name} (${BROWSER})`, { skip, timeout: 4 * GIVE_UP_MS }, async (t) => {
    const page = device ? await newTab(device) : sharedTab;
    const errors = [];
    const listeners = Object.entries({
      pageerror: (error) => errors.push(error.stack),
      console: (message) => /Content.Security.Policy/i.test(message.text()) && errors.push(message.text()),
      request: (request) =>
        /^(blob:)?http:\/\/127\.0\.0\.1:/.test(request.url()) || errors.push(request.url()),
    });
    for (const [event, listener] of listeners) page.on(event, listener);
    try {
      await run(new Player(page, await Network.start(t, server.url, prefix)), page, t);
    } finally {
      for (const [event, listener] of listeners) page.off(event, listener);
      for (const error of errors) t.diagnostic(error);
      for (const tab of page.context().pages()) if (tab !== sharedTab) await tab.close();
      await sharedTab.setViewportSize(VIEWPORT);
    }
    assert.deepEqual(errors, []);
  });
}
