// Loading a FEN, a listing or a PGN, pasted or from a file.

import { Problem } from "../api.js";
import { button, byId, typed } from "../dom.js";
import { load } from "../game.js";
import { Lane } from "../tasks.js";
import { dismissable } from "./dialog.js";
/** @import { Mode } from "../state.js" */

export function startLoadDialog() {
  const dialog = dismissable("load-dialog");
  const [text, file] = [typed("load-text", HTMLTextAreaElement), typed("load-file", HTMLInputElement)];
  const [rules, error] = [typed("load-rules", HTMLSelectElement), byId("load-error")];
  const lane = new Lane();

  const open = () => {
    typed("load-form", HTMLFormElement).reset();
    error.textContent = "";
    dialog.showModal();
    text.focus();
  };
  button("load", open);
  button("paste-game", open);
  text.addEventListener("input", () => (file.value = ""));
  file.addEventListener("change", () => (text.value = ""));
  dialog.addEventListener("close", () => lane.cancel());

  for (const mode of /** @type {Mode[]} */ (["play", "analysis", "review"])) {
    button(`load-for-${mode}`, () => lane.run((signal) => submit(mode, signal)));
  }

  /**
   * @param {Mode} mode
   * @param {AbortSignal} signal
   * @returns {Promise<void>}
   */
  async function submit(mode, signal) {
    // A file goes as bytes, since the server knows more encodings than UTF-8.
    const source = file.files?.[0] ?? text.value.trim();
    error.textContent = source ? "" : "Paste a position or a game, or choose a file.";
    if (!source) return;
    try {
      await load(source, rules.value, mode, signal);
      dialog.close();
    } catch (problem) {
      if (signal.aborted || !(problem instanceof Problem)) throw problem;
      error.textContent = problem.message;
    }
  }
}
