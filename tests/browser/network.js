// A proxy between the page and the server, where a test holds back requests or answers them itself.
// It works alike under both browsers, whose own ways to intercept differ.

import { once } from "node:events";
import { createServer, request } from "node:http";
import { json } from "node:stream/consumers";

/** The page's own efforts take a debug build long, and those in milliseconds give other answers under load. */
const EFFORTS = {
  review: { nodes: 3000 },
  report: { nodes: 400, fresh: true },
  explain: { nodes: 30_000, movetime: undefined, fresh: true },
};

export class Network {
  /** Every request to the API, as `{route, body}`. */
  requests = [];
  /** The paths asked for outside the prefix. */
  strays = [];
  /** While this is set, the API answers as a proxy does for a server that is gone. */
  isDown = false;
  #rules = [];

  /** Serves `target` under the path `prefix`, until the test ends. */
  static async start(t, target, prefix = "/") {
    const network = new Network();
    const proxy = createServer((asked, answer) => {
      if (asked.url.startsWith(prefix)) network.#take(asked, answer, target + asked.url.slice(prefix.length));
      else network.strays.push(asked.url) && answer.writeHead(404).end();
    });
    await once(proxy.listen(0, "127.0.0.1"), "listening");
    t.after(() => proxy.close().closeAllConnections());
    network.url = `http://127.0.0.1:${proxy.address().port}${prefix}`;
    return network;
  }

  /**
   * Holds back the next request to `route` whose body passes `test`, and resolves once it comes: to `pass()`,
   * `passWith(fields)` to change the JSON answer, `answer(status, body)`, and a promise `hungUp`.
   */
  hold(route, test = () => true) {
    return new Promise((resolve) => this.#rules.push({ route, test, resolve }));
  }

  /** Answers the next such request as a busy server does. */
  refuse(route, test, detail = "The server is busy.") {
    this.hold(route, test).then((held) => held.answer(503, JSON.stringify({ status: 503, detail })));
  }

  async #take(asked, answer, url) {
    const { method, headers } = asked;
    const bytes = Buffer.concat(await asked.toArray());
    const route = url.match(/\/v1\/([^?]+)/)?.[1];
    const body = headers["content-type"] === "application/json" ? JSON.parse(bytes) : {};
    const effort = EFFORTS[body.player ? "report" : route];
    const sent = effort ? Buffer.from(JSON.stringify({ ...body, ...effort })) : bytes;
    const hungUp = once(answer, "close");
    const forward = (onResponse) => {
      const onward = request(url, { method, headers: { ...headers, "content-length": sent.length } });
      onward
        .on("error", () => answer.destroy())
        .on("response", onResponse)
        .end(sent);
      hungUp.then(() => onward.destroy());
    };
    const pass = () => forward((given) => given.pipe(answer.writeHead(given.statusCode, given.headers)));
    const passWith = (fields) =>
      forward(async (given) => answer.end(JSON.stringify({ ...(await json(given)), ...fields })));

    if (route) this.requests.push({ route, body });
    if (route && this.isDown) return answer.writeHead(502).end();
    const index = this.#rules.findIndex((rule) => rule.route === route && rule.test(body));
    if (index < 0) return pass();
    const [{ resolve }] = this.#rules.splice(index, 1);
    resolve({ pass, passWith, hungUp, answer: (status, text) => answer.writeHead(status).end(text) });
  }

  /** How many requests have gone to `route` with a body that passes `test`. */
  count(route, test = () => true) {
    return this.requests.filter((request) => request.route === route && test(request.body)).length;
  }
}

/** Tells the request for the computer's move from the player's own. */
export const asksForReply = (body) => "level" in body || "elo" in body;
