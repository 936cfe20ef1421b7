// Errors and warnings, and a word on whatever is being waited for.

import { button, byId, reveal, setText } from "../dom.js";
import { state, subscribe, update, watch } from "../state.js";

/** Shorter waits are not mentioned, or the page would flicker at every move. Some lanes take a while on purpose. */
const NOTICEABLE_MS = { action: 400, lane: 1200 };

/** The lanes whose panel has no place to say that they are busy. */
const WAITS = {
  variation: "Asking the server…",
  hint: "Looking for a hint…",
  survey: "Analysing…",
  example: "Opening the game…",
  puzzle: "Finding a puzzle…",
  download: "Saving the game…",
};

export function startNotices() {
  const act = button("notice-action", () => {
    const action = state.notice?.action;
    update({ notice: null });
    action?.run();
  });
  button("notice-close", () => update({ notice: null }));

  subscribe(() => {
    const { notice } = state;
    byId("notice").classList.toggle("shown", Boolean(notice));
    byId("notice").classList.toggle("error", Boolean(notice?.isError));
    setText(byId("notice-text"), notice?.text ?? "");
    setText(act, notice?.action?.label ?? "");
    act.hidden = !notice?.action;
  });

  watch(
    () => [state.notice],
    () => state.notice && reveal(byId("notice")),
  );

  const pending = byId("pending");
  let timer = 0;
  watch(
    () => [awaited()],
    () => {
      const text = awaited();
      clearTimeout(timer);
      if (!text || pending.textContent) setText(pending, text);
      else
        timer = setTimeout(
          () => setText(pending, text),
          NOTICEABLE_MS[state.actions.length ? "action" : "lane"],
        );
    },
  );
}

/** @returns {string} */
function awaited() {
  // A wrong move is held on the board on purpose.
  const lanes = Object.entries(WAITS).filter(([name]) => state.lanes[name] === "busy" && !state.refuted);
  return [...state.actions, ...lanes.map(([, text]) => text)].join(" ");
}
