// The review of a game, and the report on a player.

import assert from "node:assert/strict";
import { browserTest } from "./harness.js";

const MOVES = "1. e4 e5 2. Bc4 Nc6 3. Qh5 Nf6 4. Qxf7#";

/** Black's last move allows a fork of king and queen. */
const FORKED = '[FEN "2q1k3/pp2ppp1/7p/3N4/8/8/1P3PPP/5RK1 b - - 0 1"]\n\n1... Qa8 2. Nc7+ Kd7 3. Nxa8 1-0';
/** White could have mated in two, and the file says so, as Lichess's own review does. */
const MISSED =
  '[FEN "r5k1/5ppp/1q6/8/8/8/4QPPP/4R1K1 w - - 0 1"]\n\n' +
  "1. h3?! { (Mate in 2 → 0.00) Lost forced checkmate sequence. Qe8+ was best. } { Tired } (1. Qe8+ Rxe8) 1... h6 *";

async function review(player, pgn) {
  await player.resume();
  await player.load(pgn, "Review");
  await player.reads("#figures", /\d%/);
}

browserTest(
  "a review starts with the story and the figures, and one button goes through the key moments",
  async (player, page) => {
    const name = "<img src=x>";
    await review(player, `[White "${name}"]\n[Black "Bo"]\n\n${MOVES} { <b>Oh</b> } 1-0`);
    await player.reads("#story", /Nf6/);
    await player.reads("#standing", "White wins by checkmate.1–0");
    await player.reads("#white-name", name);
    await player.reads("#figures tr", /^Blunder01$/);
    assert.equal(await page.locator("#plot .blunder").count(), 1);

    await player.press("Go through the key moments");
    await player.reads("#verdict-title", /^3…\sNf6 is a blunderM1$/);
    await player.reads("#verdict-text", "Qxf7#");
    await player.arrow("refutation", "h5f7");
    await page.locator("#badge").getByLabel("blunder").waitFor();
    assert.equal(await page.locator("#moves .pair .badge").count(), 7);
    await player.reads("#moves q", "<b>Oh</b>");
    assert.equal(await page.locator("#panel :is(img, q b), .player img").count(), 0);

    const graph = page.getByRole("slider");
    const { width, height } = await graph.boundingBox();
    await graph.click({ position: { x: (width * 2) / 7, y: height / 2 } });
    await player.reads("#verdict-title", /e5 is a book move/);
    await page.locator("#next-moment").click();
    await player.press("Summary");
    await player.press("Black, blunder: 1");
    await player.sees({ f6: "black knight", h5: "white queen" });
  },
);

browserTest(
  "each badge has a shape of its own, and is the one in the server's pictures",
  async (player, page) => {
    await player.resume();
    const badges = await page.evaluate(async () => {
      const { CLASSIFICATIONS, drawBadge } = await import("/web/js/classifications.js");
      const parts = (name) =>
        [...drawBadge(name).children].map((part) => part.getAttribute("d") ?? part.getAttribute("fill"));
      return CLASSIFICATIONS.map((name) => [name, ...parts(name)]);
    });
    assert.equal(new Set(badges.map(([, , ...paths]) => paths.join())).size, 11);
    for (const [name, ...parts] of badges) {
      const picture = await (await fetch(`${player.url}v1/board.svg?moves=e4&badge=${name}`)).text();
      for (const part of parts) assert(picture.includes(`"${part}"`), `${name}: ${part}`);
    }
  },
);

browserTest(
  "the punishment and the better line are stepped through, each with its own score",
  async (player, page) => {
    const whitesChances = async () => Number(await page.getByRole("meter").getAttribute("aria-valuenow"));
    await review(player, FORKED);
    await player.press("Black, blunder: 1");
    await player.reads("#verdict-text", /fork/);
    await page.locator("#arrows [data-motif=fork]").waitFor();
    const better = await page.locator("#arrows .better").getAttribute("data-move");
    const afterBlunder = await whitesChances();

    await player.enter("Punishment");
    await player.reads("#lesson-moves [aria-current=true]", /Nc7\+.*fork/);
    await player.sees({ c7: "white knight" });
    assert.equal(await player.focused(), "2.\u00a0Nc7+fork");
    await page.keyboard.press("ArrowRight");
    await page.keyboard.press("ArrowRight");
    await player.sees({ a8: "white knight" });

    await player.press("Better line");
    await player.reads("#lesson-title", /Better than.*−\d/);
    assert(afterBlunder > 70 && (await whitesChances()) < 45);
    assert.deepEqual(await player.marked("last"), [better.slice(0, 2), better.slice(2, 4)].sort());
    assert.match(await player.pgn(), /Qa8 \(1\.\.\. \w+/);
    await player.enter("Back to the verdict");
    await player.reads("#verdict:visible", /Qa8 is a blunder/);
    assert.equal(await player.focused(), "Try again");
    assert.equal(await page.locator("#moves .tried").count(), 0);

    await player.press("Better line");
    await player.reads("#lesson-title", "Better than");
    await player.press("Analysis");
    await player.press("Back to the game");
    await player.reads("#moves .tried", /^1…/);
  },
);

browserTest("Try again takes back another bad move, and accepts a good one", async (player, page) => {
  await review(player, MOVES);
  await player.press("Black, blunder: 1");
  await player.press("Try again");
  await player.reads("#lesson-title", /Find a better move than 3…\sNf6/);
  assert.equal(await page.locator("#arrows > *").count(), 0);
  await player.move("d7d6");
  await player.reads("#lesson", /d6 is a blunder\s+Qxf7#/);
  assert.doesNotMatch(await page.locator("#panel").innerText(), /g6|Qe7/);
  await player.move("g7g6");
  await player.reads("#lesson-title", /g6 is (the best|excellent|a good|a great)/);
  await player.sees({ g6: "black pawn", d7: "black pawn" });
});

browserTest("a missed win is set as a puzzle, with its answer hidden", async (player, page) => {
  await review(player, MISSED);
  await page.locator("#solve").click();
  await player.reads("#puzzle-text", "White to move");
  assert.doesNotMatch(await page.locator("body").innerText(), /Qe8/);
  await player.move("e2e8");
  await player.sees({ e8: "black rook" });
  await player.type("Rxe8");
  await player.reads("#puzzle-title", "Solved");
  await player.press("Back to the review");
  await player.reads("#story", /./);
  await player.sees({ h3: "white pawn", e2: "white queen" });
  assert.equal(await page.locator("#solver-rating").textContent(), "1000");
});

browserTest(
  "a file's own review gives way to ours, in the list and in the saved game",
  async (player, page) => {
    await review(player, MISSED);
    await player.press("White, blunder: 1");
    assert.equal((await page.locator("#moves").innerText()).replace(/\s+/g, " "), "1 h3 Tired 1 … h6");
    await player.move("a8a2");
    await player.reads("#moves .tried", "Ra2");
    await player.press("Review");
    await player.press("Summary");

    const saved = (await player.saves("Save PGN")).replace(/\s+/g, " ");
    assert.match(saved, /1\. h3 \$4 .*Tired.*\(1\.\.\. Ra2\)/);
    assert.doesNotMatch(saved, /\$6|was best/);
    assert.equal(saved.replace(/{.*?}/g, "").split("(1. Qe8+").length, 2, saved);
    assert.match(await player.pgn(), /h3 \$6 .*Qe8\+ was best/);
  },
);

browserTest(
  "a game is reviewed once: through Analysis, a reload and Save PGN, until it changes",
  async (player, page) => {
    await player.resume({ moves: MOVES });
    const asked = player.network.hold("review");
    await player.press("Review the game");
    await page.getByRole("progressbar").waitFor();
    // The bar has no value once the searches are done, so its highest is kept.
    await page.locator("#progress-bar").evaluate((bar) => {
      window.reached = 0;
      const note = (changes) => {
        window.reached = Math.max(window.reached, ...changes.map((change) => Number(change.oldValue)));
      };
      new MutationObserver(note).observe(bar, { attributeFilter: ["value"], attributeOldValue: true });
    });
    await player.press("Analysis");
    await player.press("Review");
    (await asked).pass();
    assert.match(await player.saves("Save PGN"), /Nf6 \$4/);
    assert(await page.evaluate(() => window.reached > 0));
    await player.press("Black, blunder: 1");
    await player.press("Better line");
    await player.reads("#lesson-title", "Better than");
    const board = await page.getByRole("grid").ariaSnapshot();

    await player.reload();
    await player.reads("#lesson-title", "Better than");
    assert.equal(await page.getByRole("grid").ariaSnapshot(), board);
    assert.equal(player.network.count("review"), 1);

    await player.press("Play");
    await player.press("Undo");
    await player.moves(6);
    await player.press("Review");
    await page.locator("#graph[aria-valuemax='6']").waitFor();
    assert.equal(player.network.count("review"), 2);
  },
);

browserTest(
  "a file of one player's games gives a report, which leads to the plies and to puzzles",
  async (player, page) => {
    const name = "<i>Ann</i>";
    const opening =
      "1. e4 e5 2. Nf3 Nc6 3. Nc3 Nf6 4. d3 d6 5. Be2 Be7 6. O-O O-O 7. h3 h6 8. a3 a6 9. Re1 Re8";
    const games = [1, 2, 3, 4, 5, 6].map(
      (round) => `[White "${name}"] [Black "Foe ${round}"]\n\n${opening} 10. Bg5 hxg5 11. Nd4 exd4 0-1`,
    );
    await player.resume();
    await player.loadFile(Buffer.from(games.join("\n\n")));
    player.network.refuse("review");
    await player.inDialog(`Report on ${name}`);
    await player.reads("#report-error", "busy");
    await player.inDialog("Try again");
    await player.reads("#report-figures", "0 · 0 · 6");
    await player.reads("#report-title", name);
    await player.reads("#repertoire", /Knights.*6/);

    await page.locator("#weaknesses .example").first().click();
    await player.reads("#verdict-title", /Bg5|Nd4/);
    await player.reads("#far-player", "Foe");
    await player.reload();
    await player.press(`Report on ${name}`);
    const drill = page.locator("#weaknesses .primary").first();
    const theme = (await drill.textContent()).replace("Puzzles: ", "").replaceAll(" ", "_");
    await drill.click();
    await player.reads("#puzzle-title", "Your move");
    assert.equal(
      player.network.count("puzzles", ({ themes }) => themes === theme),
      1,
    );
  },
);
