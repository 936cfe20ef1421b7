// Making moves: by click, drag, touch and keyboard, and the moves that are more than one piece's step.

import assert from "node:assert/strict";
import { BROWSER, browserTest } from "./harness.js";

const PROMOTION = { fen: "8/1P6/8/8/8/5k2/7p/K7 w - - 0 1" };
const PHONE = { viewport: { width: 360, height: 740 }, hasTouch: true, isMobile: true };

browserTest("two players play a game to mate", async (player, page) => {
  await player.arrive();
  await player.newGame("Two players");
  await player.reads("#status", "White to move.");
  await player.move("e2e4", "e7e5", "f1c4", "b8c6", "d1h5", "g8f6");
  await player.reads("#status", "White to move.");
  await player.click("h5");
  assert.deepEqual(await player.marked("capture"), ["e5", "f7", "h7"]);
  assert((await player.marked("destination")).includes("h6"));
  await player.click("f7");

  await player.reads("#status", "White wins by checkmate.");
  assert.deepEqual(await player.moves(7), ["e4", "e5", "Bc4", "Nc6", "Qh5", "Nf6", "Qxf7#"]);
  const marks = await Promise.all(["check", "checker", "last", "movable"].map((mark) => player.marked(mark)));
  assert.deepEqual(marks, [["e8"], ["f7"], ["f7", "h5"], []]);
  assert.equal(await page.locator("#near-player .captured").getAttribute("aria-label"), "Captured: pawn");
  await player.reads("#opening", /^C2\d /);
});

browserTest("castling moves the rook, and en passant takes the pawn", async (player) => {
  await player.resume({ fen: "r3k3/3p4/8/4P3/8/8/8/4K2R w Kq - 0 1" });
  await player.move("e1g1");
  await player.sees({ g1: "white king", f1: "white rook", e1: null, h1: null });
  await player.move("d7d5", "e5d6");
  await player.sees({ d6: "white pawn", d5: null, e5: null });
  await player.move("e8c8");
  await player.sees({ c8: "black king", d8: "black rook", a8: null });
  assert.deepEqual(await player.moves(4), ["O-O", "d5", "exd6", "O-O-O"]);
});

browserTest("any king castles by a click on its rook, which is otherwise just picked up", async (player) => {
  await player.resume({ fen: "r3k2r/8/8/8/8/8/8/R3K2R w KQk - 0 1" });
  await player.move("e1h1", "e8a8");
  await player.square("a8", "[aria-selected=true]").waitFor();
  assert.deepEqual(await player.moves(1), ["O-O"]);
});

browserTest("a Chess960 king castles onto its rook, wherever it then lands", async (player, page) => {
  await player.resume({ fen: "r4k1r/pppppppp/8/8/8/8/PPPPPPPP/R4K1R w KQkq - 0 1", rules: "chess960" });
  await player.reads("#rules-name", "Chess960");
  // The king's step to g1, and castling, which ends there too.
  await player.move("f1g1", "f8h8");
  assert.deepEqual(await player.moves(2), ["Kg1", "O-O"]);
  await player.sees({ g1: "white king", h1: "white rook", g8: "black king", f8: "black rook" });

  await player.press("Load");
  await page.getByLabel("PGN, FEN").fill("1r4kr/pppppppp/8/8/8/8/PPPPPPPP/1R4KR w KQkq - 0 1");
  await page.locator("#load-rules").selectOption("chess960");
  await player.press("Analyse");
  await player.sees({ b1: "white rook" });
  await player.square("g1", ".movable").click();
  assert.deepEqual(await player.marked("destination"), ["b1", "f1", "h1"]);
  await player.click("h1");
  await player.sees({ g1: "white king", f1: "white rook", h1: null });
  await player.move("g8b8");
  await player.sees({ c8: "black king", d8: "black rook", b8: null });
});

browserTest("a captured queen is still shown as a queen after a promotion", async (player, page) => {
  await player.resume({ moves: "e4 d5 exd5 Qxd5 Qf3 Qxf3 gxf3 h6 b4 h5 b5 h4 b6 h3 bxc7 a6 cxb8=Q" });
  const captured = (strip) => page.locator(`#${strip}-player .captured`).getAttribute("aria-label");
  assert.equal(await captured("far"), "Captured: pawn, queen");
  assert.equal(await captured("near"), "Captured: pawn, pawn, knight, queen");
});

browserTest("a hint to under-promote shows the piece, which is then offered", async (player, page) => {
  await player.resume({ fen: "6nb/5Ppk/6pp/8/8/8/8/K7 w - - 0 1" });
  await page.getByLabel("Always promote to a queen").check();
  for (const text of [/./, "f7", "f8=N#"]) {
    await player.press("Hint");
    await player.reads("#coach-notes", text);
  }
  assert.equal(await page.locator("#arrows [data-move=f7f8n] use").getAttribute("href"), "#white-knight");
  await player.move("f7f8");
  await player.press("Knight");
  await player.reads("#status", "checkmate");
});

browserTest("a pawn under-promotes, or becomes a queen unasked", async (player, page) => {
  await player.resume(PROMOTION);
  await player.move("b7b8");
  await page.getByRole("dialog", { name: "Promote to" }).waitFor();
  await page.keyboard.press("Escape");
  await player.sees({ b7: "white pawn", b8: null });
  await player.move("b7b8");
  await player.press("Rook");
  await player.sees({ b8: "white rook", b7: null });

  await page.getByLabel("Always promote to a queen").check();
  await player.move("h2h1");
  assert.deepEqual(await player.moves(2), ["b8=R", "h1=Q+"]);
});

browserTest(
  "under the house rules a pawn becomes the piece that was lost, or says why not",
  async (player, page) => {
    await player.resume({ fen: "rnbqkbnr/8/8/8/8/8/1KP4p/8 w - - 0 1", rules: "autochess" });
    await player.reads("#rules-name", "house rules");
    await player.move("b2b3", "h2h1");
    await player.sees({ h1: "black pawn" });
    await player.reads("#remark", "The pawn on h1 stays a pawn");

    await player.load(
      '[Variant "Autochess"] [FEN "8/1P6/8/7k/8/8/8/KQ6 w - - 0 1"] 1. Ka2 Kh4',
      "Play from here",
    );
    await player.sees({ b7: "white pawn" });
    await page.getByLabel("Always promote to a queen").check();
    await player.move("b7b8");
    await player.sees({ b8: "white rook" });
    await player.reads("#remark", "The pawn on b8 became a rook: under the house rules");
  },
);

browserTest(
  "a dragged piece follows the mouse, and goes back if dropped off the board",
  async (player, page) => {
    await player.resume();
    await page.keyboard.press("f");
    const [knight, from, to] = [
      page.locator("#pieces [data-on=g1]"),
      await player.centreOf("g1"),
      await player.centreOf("f3"),
    ];
    assert(from.y < to.y, "the board is flipped");
    const isAt = async ({ x, y }) => {
      const box = await knight.boundingBox();
      return Math.hypot(box.x + box.width / 2 - x, box.y + box.height / 2 - y) < box.width / 8;
    };
    for (const drop of [{ x: 2, y: 2 }, to]) {
      assert(await isAt(from));
      await page.mouse.move(from.x, from.y);
      await page.mouse.down();
      await page.mouse.move(to.x, to.y, { steps: 2 });
      assert(await isAt(to));
      await page.mouse.move(drop.x, drop.y);
      await page.mouse.up();
    }
    assert.deepEqual(await player.moves(1), ["Nf3"]);
  },
);

browserTest(
  "a finger drags and taps on a phone, where nothing is wider than the screen",
  async (player, page) => {
    await player.resume({ fen: "8/1P6/8/8/8/5k2/7p/K7 b - - 0 1" });
    const screen = await page.context().newCDPSession(page);
    const touch = (type, ...touchPoints) => screen.send("Input.dispatchTouchEvent", { type, touchPoints });
    await touch("touchStart", await player.centreOf("f3"));
    await touch("touchMove", await player.centreOf("f4"));
    await touch("touchEnd");
    await player.sees({ f4: "black king" });

    await player.square("b7", ".movable").tap();
    await touch("touchStart", await player.centreOf("b8"));
    await touch("touchEnd");
    await page.getByRole("button", { name: "Knight" }).tap();
    assert.deepEqual(await player.moves(2), ["Kf4", "b8=N"]);
    assert.equal(await page.evaluate(() => document.body.scrollWidth), PHONE.viewport.width);
  },
  { device: PHONE, skip: BROWSER === "firefox" && "Playwright cannot touch in Firefox" },
);

browserTest("the keyboard alone moves, promotes, types a move and looks back", async (player, page) => {
  const keys = async (names) => {
    for (const name of names.split(" ")) await page.keyboard.press(name);
  };
  await player.resume(PROMOTION);
  await page.locator("#theme").focus();
  await keys("Tab Home ArrowRight PageUp ArrowDown Enter ArrowUp Space ArrowDown ArrowDown ArrowDown Enter");
  await player.reads("#announcement", "White played b8=B. Black to move.");
  assert.equal(await page.evaluate(() => document.activeElement.dataset.square), "b8");

  await page.getByLabel("Type a move").fill("kg2");
  await keys("Enter");
  assert.deepEqual(await player.moves(2), ["b8=B", "Kg2"]);
  await keys("Tab Home");
  await player.sees({ b7: "white pawn", f3: "black king" });
  await keys("ArrowRight");
  await player.sees({ b8: "white bishop", f3: "black king" });
  assert.deepEqual(await player.marked("movable"), []);
});
