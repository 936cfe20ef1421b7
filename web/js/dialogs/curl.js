// The page's latest request, as a command to paste into a shell.

import { client, isDocument, urlOf } from "../api.js";
import { button, byId, copyFrom } from "../dom.js";
import { dismissable } from "./dialog.js";
/** @import { Request } from "../api.js" */

export function startCurlDialog() {
  const dialog = dismissable("curl-dialog");
  button("api", () => dialog.showModal());
  const field = byId("curl");
  const copy = button("copy-curl", () => copyFrom(field, copy));
  client.onRequest = (request) => (field.textContent = command(request));
}

/**
 * @param {Request} request
 * @returns {string}
 */
function command({ route, body, accept }) {
  const words = [accept ? "curl -N" : "curl", quoted(urlOf(route).href)];
  if (accept) words.push("-H", quoted(`Accept: ${accept}`));
  // The key itself stays off the screen.
  if (client.key) words.push("-H", '"Authorization: Bearer $API_KEY"');
  if (body instanceof File) words.push("--data-binary", quoted(`@${body.name}`));
  else words.push("--data-raw", quoted(isDocument(body) ? String(body) : JSON.stringify(body)));
  return words.join(" ");
}

/**
 * @param {string} word
 * @returns {string}
 */
const quoted = (word) => `'${word.replaceAll("'", "'\\''")}'`;
