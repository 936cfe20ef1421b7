// Making and finding elements. Text is only ever added as text, never parsed as HTML.

/** @typedef {Record<string, string | number>} Attributes */

/**
 * @param {string} id
 * @returns {HTMLElement}
 */
export const byId = (id) => typed(id, HTMLElement);

/**
 * @template {Element} Kind
 * @param {string} id
 * @param {new () => Kind} kind
 * @returns {Kind}
 */
export function typed(id, kind) {
  const element = document.getElementById(id);
  if (element instanceof kind) return element;
  throw new TypeError(`The page has no ${kind.name} with the id ${id}.`);
}

/**
 * A button that does nothing while `setEnabled` has disabled it.
 * @param {string} id
 * @param {() => void} onClick
 * @returns {HTMLButtonElement}
 */
export function button(id, onClick) {
  const element = typed(id, HTMLButtonElement);
  element.addEventListener("click", () => {
    if (element.getAttribute("aria-disabled") !== "true") onClick();
  });
  return element;
}

/**
 * A button that was really disabled would drop the keyboard's focus.
 * @param {HTMLButtonElement} element
 * @param {boolean} isEnabled
 */
export function setEnabled(element, isEnabled) {
  element.setAttribute("aria-disabled", String(!isEnabled));
}

/**
 * Makes a button, where `button` finds one.
 * @param {Attributes} attributes
 * @param {() => void} onClick
 * @param {(Node | string)[]} children
 * @returns {HTMLButtonElement}
 */
export function newButton(attributes, onClick, ...children) {
  const element = html("button", { type: "button", ...attributes }, ...children);
  element.addEventListener("click", () => onClick());
  return element;
}

/**
 * @template {keyof HTMLElementTagNameMap} Tag
 * @param {Tag} tag
 * @param {Attributes} [attributes]
 * @param {(Node | string)[]} children
 * @returns {HTMLElementTagNameMap[Tag]}
 */
export const html = (tag, attributes = {}, ...children) =>
  fill(document.createElement(tag), attributes, children);

/**
 * @param {string} tag
 * @param {Attributes} [attributes]
 * @param {Node[]} children
 * @returns {SVGElement}
 */
export const svg = (tag, attributes = {}, ...children) =>
  fill(document.createElementNS("http://www.w3.org/2000/svg", tag), attributes, children);

/**
 * @template {Element} Kind
 * @param {Kind} element
 * @param {Attributes} attributes
 * @param {(Node | string)[]} children
 * @returns {Kind}
 */
function fill(element, attributes, children) {
  for (const [name, value] of Object.entries(attributes)) element.setAttribute(name, String(value));
  element.append(...children);
  return element;
}

/**
 * Leaves equal text alone, so that a screen reader does not announce it again.
 * @param {Element} element
 * @param {string} text
 */
export function setText(element, text) {
  if (element.textContent !== text) element.textContent = text;
}

/**
 * @param {HTMLElement} field Where the text stands. It is selected if the browser will not copy it.
 * @param {HTMLButtonElement} source The button that asked, which says what happened.
 * @returns {Promise<void>}
 */
export async function copyFrom(field, source) {
  try {
    await navigator.clipboard.writeText(field.textContent ?? "");
    source.textContent = "Copied";
  } catch {
    // A page that is served over plain HTTP has no clipboard.
    getSelection()?.selectAllChildren(field);
    source.textContent = document.execCommand("copy") ? "Copied" : "Selected";
  }
  setTimeout(() => (source.textContent = "Copy"), 1500);
}

/**
 * @param {Blob} file
 * @param {string} name
 */
export function download(file, name) {
  const href = URL.createObjectURL(file);
  html("a", { href, download: name }).click();
  // Not every browser has begun to read it by the time that the click returns.
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
}

/**
 * @param {string} name A symbol in `icons.svg`.
 * @returns {SVGElement}
 */
export const icon = (name) =>
  svg("svg", { class: "icon", "aria-hidden": "true" }, svg("use", { href: `web/icons.svg#${name}` }));

/**
 * Scrolls no further than it takes to show something that has just appeared, once every view has been drawn.
 * @param {Element} element
 */
export function reveal(element) {
  queueMicrotask(() => element.scrollIntoView({ block: "nearest" }));
}
