// Requests to the service. Every URL is relative, so the page works under a proxy's path prefix.

/** @import { ProblemDetails } from "./types.js" */

/**
 * @typedef {object} Request
 * @property {string} route What follows `/v1/`, with any query.
 * @property {object | string | Blob} body Parameters, or a FEN, listing or PGN as it was pasted or saved.
 * @property {string} [accept]
 * @property {AbortSignal} [signal]
 */

/** How long the server may stay silent, before its answer or within it. */
const TIMEOUT_MS = 15_000;

/** A request that failed. The message is a sentence to show to the player. */
export class Problem extends Error {
  /** @param {ProblemDetails} details */
  constructor({ status, detail, code, reason }) {
    super(detail);
    /** The HTTP status, or 0 if the server was not heard from. */
    this.status = status;
    this.code = code;
    this.reason = reason;
  }

  /** Whether the same request might succeed later. */
  get isTemporary() {
    return [0, 401, 408, 429].includes(this.status) || this.status >= 500;
  }
}

/** What the rest of the page supplies to every request. */
export const client = {
  key: "",
  /** @type {() => Promise<boolean>} Sets `key`, or resolves to false if the player has none to give. */
  askForKey: async () => false,
  /** @type {(request: Request) => void} */
  onRequest: () => {},
};

/**
 * @param {string} route
 * @returns {URL}
 */
export const urlOf = (route) => new URL(`v1/${route}`, document.baseURI);

/**
 * @param {Request["body"]} body
 * @returns {body is string | Blob}
 */
export const isDocument = (body) => typeof body === "string" || body instanceof Blob;

/**
 * Resolves once a successful answer has begun; otherwise throws a `Problem`.
 * @param {Request} request
 * @returns {Promise<Response>}
 */
export async function send(request) {
  const { route, body, accept, signal } = request;
  const headers = new Headers();
  // Without a type of ours, the server tells a FEN, a listing and a PGN apart by their content.
  if (!isDocument(body)) headers.set("Content-Type", "application/json");
  if (accept) headers.set("Accept", accept);
  if (client.key) headers.set("Authorization", `Bearer ${client.key}`);
  client.onRequest(request);

  const options = { method: "POST", headers, signal, body: isDocument(body) ? body : JSON.stringify(body) };
  const response = await inTime(fetch(urlOf(route), options));
  if (response.ok) return response;
  if (response.status === 401 && (await client.askForKey())) return send(request);

  // A proxy's error page is not a problem document.
  const problem = await inTime(response.json()).catch(() => null);
  const detail = problem?.detail ?? `The server answered with status ${response.status}.`;
  throw new Problem({ ...problem, status: response.status, detail });
}

/**
 * The JSON answer. It never resolves once `signal` is aborted.
 * @template Answer
 * @param {string} route
 * @param {Request["body"]} body
 * @param {AbortSignal} [signal]
 * @returns {Promise<Answer>}
 */
export async function call(route, body, signal) {
  const response = await send({ route, body, signal });
  const answer = await inTime(response.json());
  signal?.throwIfAborted();
  return answer;
}

/**
 * Turns a network error, or too long a wait, into a `Problem`.
 * @template Value
 * @param {Promise<Value>} awaited
 * @param {number} [milliseconds]
 * @returns {Promise<Value>}
 */
export function inTime(awaited, milliseconds = TIMEOUT_MS) {
  return new Promise((resolve, reject) => {
    const giveUp = () => reject(new Problem({ status: 0, detail: "The server did not answer in time." }));
    const timer = setTimeout(giveUp, milliseconds);
    awaited
      .catch(connectionLost)
      .then(resolve, reject)
      .finally(() => clearTimeout(timer));
  });
}

/** @returns {never} */
export function connectionLost() {
  throw new Problem({ status: 0, detail: "The server cannot be reached." });
}
