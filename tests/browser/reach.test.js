// Everything is in reach: on small screens, by the keyboard, and for a screen reader in both themes.

import assert from "node:assert/strict";
import axe from "axe-core";
import { browserTest } from "./harness.js";

const COMPUTER = { elo: 900, computer: "black", seed: 1 };
const SCHOLARS_MATE = "1. e4 e5 2. Bc4 Nc6 3. Qh5 Nf6 4. Qxf7# 1-0";
const PHONE = { width: 360, height: 640 };

/** Each is wholly in the window, with nothing over its corners or its middle. */
async function inReach(page, ...selectors) {
  for (const selector of selectors) {
    const isClear = await page.locator(selector).evaluate((element) => {
      const { left, top, width, height } = element.getBoundingClientRect();
      const points = [
        [left + 5, top + 5],
        [left + width / 2, top + height / 2],
        [left + width - 5, top + height - 5],
      ];
      return points.every(([x, y]) => element.contains(document.elementFromPoint(x, y)));
    });
    assert(isClear, `${selector} is out of reach at ${JSON.stringify(page.viewportSize())}`);
  }
}

browserTest(
  "a notice and the coach's card leave the board and the buttons in reach",
  async (player, page) => {
    for (const [width, height] of [
      [844, 390],
      [360, 640],
      [375, 553],
    ]) {
      await page.setViewportSize({ width, height });
      await player.resume({ moves: "e4 e5" }, COMPUTER, { settings: { coach: true } });
      await player.move("e4e5");
      await player.reads("#notice-text", "illegal");
      await inReach(page, "#board", "#notice", "#undo", "#resign");
      await player.move("f1a6");
      await player.reads("#question", "loses a bishop");
      await inReach(page, "#board", "#question-text", "#answers .primary");
    }
  },
);

browserTest(
  "on a laptop, Load's error and buttons and a review's moves are in the window",
  async (player, page) => {
    await player.resume();
    for (const width of [1366, 1100]) {
      await page.setViewportSize({ width, height: 650 });
      const games = [...Array(12).fill("1. e5 *"), SCHOLARS_MATE];
      await player.loadFile(Buffer.from(games.join("\n\n")));
      await player.reads("#load-count", "13 games");
      await player.inDialog("Review");
      await player.reads("#load-error", "Game 1");
      await inReach(page, "#load-error", "#load-for-review", "#load-dialog .close");
      await page.locator("#load-games button").last().click();
      await player.inDialog("Review");
      await player.press("Go through the key moments");
      await player.reads("#verdict-text", "Qxf7#");
      await inReach(page, "#board", "#verdict", "#moves [aria-current=true]", "#next");
      assert((await page.locator("#moves").boundingBox()).height >= 90);
    }
  },
);

browserTest(
  "the whole board and the result are on a small screen, and with large text",
  async (player, page) => {
    await player.resume({ moves: "f3 e5 g4 Qh4#" });
    for (const [width, height, textSize] of [
      [320, 568, "100%"],
      [375, 553, "100%"],
      [375, 812, "200%"],
      [1024, 768, "200%"],
    ]) {
      await page.setViewportSize({ width, height });
      await page.evaluate((size) => (document.documentElement.style.fontSize = size), textSize);
      for (const [tab, id] of [
        ["Analysis", "assessment"],
        ["Play", "result"],
      ]) {
        await player.press(tab);
        await page.evaluate(() => scrollTo(0, 0));
        const where = `${tab} at ${width}×${height}, ${textSize}`;
        for (const part of ["board", id]) {
          const box = await page.locator(`#${part}`).boundingBox();
          assert(box.x >= 0 && box.x + box.width <= width, `${part} is cut off: ${where}`);
          // Large text is worth some scrolling.
          assert(textSize === "200%" || box.y + box.height <= height, `${part} is below the fold: ${where}`);
        }
        assert(await page.evaluate(() => document.documentElement.scrollWidth <= innerWidth), where);
      }
    }
  },
);

/** Goes through every view with the keyboard alone, and calls `check` on each. */
async function tour(player, page, check) {
  const tabTo = async (selector) => {
    await page.locator(selector).first().waitFor();
    for (let presses = 0; presses < 80; presses++) {
      if (
        await page
          .locator(selector)
          .first()
          .evaluate((target) => target === document.activeElement)
      )
        return;
      const isBehind = await page
        .locator(selector)
        .first()
        .evaluate(
          (target) =>
            target.compareDocumentPosition(document.activeElement) === Node.DOCUMENT_POSITION_FOLLOWING,
        );
      await page.keyboard.press(isBehind ? "Shift+Tab" : "Tab");
    }
    assert.fail(`Tab does not reach ${selector}`);
  };
  const use = async (...selectors) => {
    for (const selector of selectors) {
      await tabTo(selector);
      await page.keyboard.press("Enter");
    }
  };
  const view = async (name, selector, text) => {
    await player.reads(selector, text);
    await check(name);
  };
  const clock = { initial: 1_800_000, increment: 0, left: [1_800_000, 1_800_000], spent: 0, since: null };
  await player.resume({ moves: "e4 e5" }, COMPUTER, { settings: { coach: true, showsEngine: false }, clock });

  await use("#hint");
  await view("a hint", "#coach-notes", /./);
  await tabTo("#typed-move");
  await page.keyboard.type("Ba6\n");
  await view("the coach", "#question", "loses a bishop");
  await use("#answers .primary");
  await player.moves(2);
  await use("#analysis-tab", "#candidates .plain");
  await view("analysis", "#candidates p:visible", /./);
  await use("#puzzles-tab", "#show-solution");
  await view("a puzzle", "#puzzle-title", "The solution");

  for (const id of ["new-game", "recent", "share", "api"]) {
    await use("#open-menu", `#${id}`);
    await view(id, "dialog[open]", /./);
    await page.keyboard.press("Escape");
  }
  await use("#open-menu", "#load");
  await page.keyboard.insertText(SCHOLARS_MATE);
  await check("load");
  await use("#load-for-review");
  await view("the summary", "#figures", /\d%/);
  await use("#next-moment");
  await view("a verdict", "#verdict-text", "Qxf7#");
  await use("#show-better");
  await view("a better line", "#lesson-title", "Better than");
}

browserTest(
  "on a phone the keyboard reaches every view, and axe finds nothing serious in either theme",
  async (player, page) => {
    await page.setViewportSize(PHONE);
    await tour(player, page, async (name) => {
      assert.equal(await page.evaluate(() => document.documentElement.scrollWidth), PHONE.width, name);
      if (!(await page.evaluate(() => window.axe !== undefined))) await page.evaluate(axe.source);
      // Only the colours differ in the second theme. The whole page is in view, so that none is passed over.
      await page.setViewportSize({ ...PHONE, height: 1400 });
      for (const [colorScheme, options] of [
        ["light", {}],
        ["dark", { runOnly: ["color-contrast"] }],
      ]) {
        await page.emulateMedia({ colorScheme });
        const { violations } = await page.evaluate((options) => window.axe.run(options), {
          ...options,
          preload: false,
        });
        const serious = violations.filter(({ impact }) => impact === "serious" || impact === "critical");
        const found = serious.flatMap(({ id, nodes }) => nodes.map(({ target }) => `${id}: ${target}`));
        assert.deepEqual(found, [], `${name}, ${colorScheme}`);
      }
      await page.setViewportSize(PHONE);
    });
  },
  { device: {} },
);
