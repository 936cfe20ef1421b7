// A button that shows something on the board while it is pointed at, focused or pressed.

import { html } from "../dom.js";
import { state, update } from "../state.js";
/** @import { Spotlight } from "../board/annotations.js" */

/**
 * @param {Spotlight} spotlight
 * @param {(Node | string)[]} children
 * @returns {HTMLButtonElement}
 */
export function pointer(spotlight, ...children) {
  const element = html("button", { type: "button" }, ...children);
  const show = () => update({ spotlight });
  const hide = () => state.spotlight === spotlight && update({ spotlight: null });
  for (const event of ["pointerenter", "focus", "click"]) element.addEventListener(event, show);
  element.addEventListener("blur", hide);
  // A finger leaves as soon as it has tapped.
  element.addEventListener("pointerleave", ({ pointerType }) => pointerType === "touch" || hide());
  return element;
}
