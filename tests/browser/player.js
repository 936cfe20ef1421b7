// What a person at the page can do and see.

export class Player {
  constructor(page, network) {
    Object.assign(this, { page, network, url: network.url });
  }

  /** Opens the page as a first visit finds it: White against the computer. */
  async arrive() {
    await this.page.goto(this.url);
    await this.reads("#status", "Your move.");
  }

  /** Opens the page with a stored game, for two players unless an opponent is given. */
  async resume(next = {}, opponent = null, { settings = {}, ...record } = {}) {
    const orientation = opponent?.computer === "white" ? "black" : "white";
    const game = { id: "1", savedAt: 1, next, opponent, orientation, ...record };
    await this.arriveWith({
      "autochess:/:game:1": JSON.stringify(game),
      "autochess:/:settings": JSON.stringify(settings),
    });
    await this.page.locator("#pieces .piece").first().waitFor();
  }

  /** Opens the page with these items in the local storage. */
  async arriveWith(items) {
    await this.page.goto(`${this.url}web/favicon.svg`);
    await this.page.evaluate((items) => void Object.assign(localStorage, items), items);
    await this.page.goto(this.url);
  }

  /** Reloads the page, and waits until the server has confirmed the game. */
  async reload() {
    await this.page.reload();
    await this.page.locator("#play-again[aria-disabled=false]").waitFor({ state: "attached" });
  }

  /** The same browser's next tab, on the page. */
  async inNewTab() {
    const other = new Player(await this.page.context().newPage(), this.network);
    await other.page.goto(this.url);
    await other.page.locator("#play-again[aria-disabled=false]").waitFor({ state: "attached" });
    return other;
  }

  /** What the API answers to a request of the test's own. */
  async ask(route, parameters) {
    const headers = { "content-type": "application/json" };
    const answer = await fetch(`${this.url}v1/${route}`, {
      method: "POST",
      headers,
      body: JSON.stringify(parameters),
    });
    return answer.json();
  }

  press(name) {
    return this.button(name).click();
  }

  button(name) {
    return this.page.getByRole("button", { name, exact: true });
  }

  /** Presses one of the buttons that a narrow screen keeps in a menu. */
  async choose(name) {
    if (await this.button("Menu").isVisible()) await this.press("Menu");
    await this.press(name);
  }

  async type(move) {
    await this.page.getByLabel("Type a move").fill(move);
    await this.page.keyboard.press("Enter");
  }

  /** The file that a button saves. Playwright is told of no download in Firefox, so it is read in the page. */
  async saves(name) {
    await this.page.evaluate(() => {
      window.file = null;
      URL.createObjectURL = (file) => ((window.file = file), "");
      HTMLAnchorElement.prototype.click = () => {};
    });
    await this.press(name);
    await this.page.waitForFunction(() => window.file);
    return this.page.evaluate(() => window.file.text());
  }

  /** Presses a button as the keyboard does, and leaves the focus to the page. */
  async enter(name) {
    await this.button(name).focus();
    await this.page.keyboard.press("Enter");
  }

  /** The text of the control that has the focus, if it can be seen. */
  focused() {
    return this.page.evaluate(() => {
      const control = document.activeElement;
      return control !== document.body && control.checkVisibility() ? control.textContent.trim() : null;
    });
  }

  /** Opens a game from the list of recent ones. */
  async goBackTo(hasText) {
    await this.choose("Games");
    await this.page.locator("#recent-games .game").filter({ hasText }).click();
  }

  /** The PGN that Share offers, with each run of white space as one space. */
  async pgn() {
    await this.choose("Share");
    const pgn = await this.page.locator("#share-pgn").textContent();
    await this.press("Close");
    return pgn.replace(/\s+/g, " ");
  }

  async newGame(...choices) {
    await this.choose("New game");
    for (const name of choices) await this.page.getByRole("radio", { name, exact: true }).check();
    await this.press("Start");
  }

  async load(text, action) {
    await this.choose("Load");
    await this.page.getByLabel("PGN, FEN").fill(text);
    await this.inDialog(action);
  }

  async loadFile(buffer, action) {
    await this.choose("Load");
    await this.page
      .getByLabel("Or a file")
      .setInputFiles({ name: "games.pgn", mimeType: "text/plain", buffer });
    if (action) await this.inDialog(action);
  }

  inDialog(name) {
    return this.page.getByRole("dialog").getByRole("button", { name, exact: true }).click();
  }

  square(name, state = "") {
    return this.page.locator(`[data-square=${name}]${state}`);
  }

  async centreOf(name) {
    const { x, y, width, height } = await this.square(name).boundingBox();
    return { x: x + width / 2, y: y + height / 2 };
  }

  async click(name) {
    const { x, y } = await this.centreOf(name);
    await this.page.mouse.click(x, y);
  }

  /** Plays each move by two clicks, as soon as its piece can be picked up. */
  async move(...moves) {
    for (const move of moves) {
      await this.square(move.slice(0, 2), ".movable").waitFor();
      await this.click(move.slice(0, 2));
      await this.click(move.slice(2, 4));
    }
  }

  /** Waits until squares are drawn, and announced, as holding these pieces; `null` is none. */
  async sees(pieces) {
    for (const [name, occupant] of Object.entries(pieces)) {
      const drawn = `#pieces [data-on=${name}]`;
      if (occupant) await this.page.locator(`${drawn}[data-kind=${occupant.replace(" ", "-")}]`).waitFor();
      else await this.page.locator(drawn).waitFor({ state: "detached" });
      await this.square(
        name,
        occupant ? `[aria-label^="${name}, ${occupant}"]` : `[aria-label=${name}]`,
      ).waitFor();
    }
  }

  /** Waits for a text, and says what stood there if it never comes. */
  async reads(selector, hasText) {
    const elements = this.page.locator(selector);
    try {
      await elements.filter({ hasText }).first().waitFor();
    } catch (cause) {
      throw new Error(`${selector} reads ${JSON.stringify(await elements.allTextContents())}`, { cause });
    }
  }

  /** The game's moves, once there are this many. */
  async moves(count) {
    await this.page.waitForFunction(
      (count) => document.querySelectorAll("#moves .pair button").length === count,
      count,
    );
    return this.page.locator("#moves .pair button").allTextContents();
  }

  /** Waits for an arrow on the board. */
  arrow(tone, uci) {
    return this.page.locator(`#arrows .${tone}[data-move=${uci}]`).waitFor();
  }

  marked(mark) {
    return this.page
      .locator(`#squares .${mark}`)
      .evaluateAll((all) => all.map((cell) => cell.dataset.square).sort());
  }
}
