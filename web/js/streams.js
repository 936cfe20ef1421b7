// Answers that arrive a line at a time. They are read with fetch, since EventSource cannot send a key.

import { connectionLost, inTime, send } from "./api.js";
/** @import { Request } from "./api.js" */

/** A review is silent while it finds a game's reasons and puzzles, which can take a busy server long. */
const REVIEW_SILENCE_MS = 120_000;

/**
 * @param {Request} request
 * @param {number} [silenceMs] How long to wait for each part of the answer.
 * @returns {AsyncGenerator<string>}
 */
async function* lines(request, silenceMs) {
  const { body } = await send(request);
  const reader = (body ?? connectionLost()).pipeThrough(new TextDecoderStream()).getReader();
  let unfinished = "";
  for (;;) {
    const { done, value } = await inTime(reader.read(), silenceMs);
    if (done) return;
    const finished = (unfinished + value).split(/\r?\n/);
    unfinished = finished.pop() ?? "";
    for (const line of finished) {
      request.signal?.throwIfAborted();
      yield line;
    }
  }
}

/**
 * Each line of an NDJSON answer.
 * @template Item
 * @param {Request} request
 * @returns {AsyncGenerator<Item>}
 */
export async function* jsonLines(request) {
  for await (const line of lines({ ...request, accept: "application/x-ndjson" }, REVIEW_SILENCE_MS)) {
    if (line) yield JSON.parse(line);
  }
}

/**
 * Server-sent events whose data is one line of JSON.
 * @param {Request} request
 * @returns {AsyncGenerator<{name: string, data: unknown}>}
 */
export async function* events(request) {
  let name = "";
  for await (const line of lines({ ...request, accept: "text/event-stream" })) {
    if (line.startsWith("event:")) name = line.slice("event:".length).trim();
    if (line.startsWith("data:")) yield { name, data: JSON.parse(line.slice("data:".length)) };
  }
}
