// When the control that has the keyboard's focus goes away, the focus goes to the nearest that remains.

import { subscribe } from "../state.js";

const CONTROLS = "button:enabled:not([tabindex='-1']), input, select, summary, [tabindex='0']";

/** Start this last, so that it sees what every view has drawn. */
export function startKeepingFocus() {
  /** @type {Element[]} What has the focus, and all that contains it, from the inside out. */
  let holders = [];
  document.addEventListener("focusin", (event) => {
    holders = event.composedPath().filter((holder) => holder instanceof Element);
  });
  // The mouse puts the focus where it likes, or nowhere.
  document.addEventListener("pointerdown", () => (holders = []));

  subscribe(() => {
    const [control, ...around] = holders;
    if (!control || control.checkVisibility() || control.closest("dialog")) return;
    for (const holder of around) {
      const nearest = [...holder.querySelectorAll(CONTROLS)].find((other) => other.checkVisibility());
      if (nearest instanceof HTMLElement) return nearest.focus({ preventScroll: true });
    }
  });
}
