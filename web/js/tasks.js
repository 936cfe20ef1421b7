// Work that waits for the server. A new task cancels the one before it, so an old answer is never shown.

import { Problem } from "./api.js";
import { update } from "./state.js";

/** @typedef {(signal: AbortSignal) => Promise<void>} Task */

/** Runs one task at a time, and tells the player when it fails. */
export class Lane {
  #running = new AbortController();

  /**
   * @param {Task} task
   * @returns {Promise<void>}
   */
  async run(task) {
    this.cancel();
    const { signal } = this.#running;
    try {
      await task(signal);
    } catch (error) {
      if (signal.aborted) return;
      if (!(error instanceof Problem)) throw error;
      const retry = { label: "Try again", run: () => signal.aborted || this.run(task) };
      update({ notice: { text: error.message, isError: true, action: error.isPassing ? retry : undefined } });
    }
  }

  cancel() {
    this.#running.abort();
    this.#running = new AbortController();
  }
}

/**
 * @param {number} milliseconds
 * @param {AbortSignal} signal
 * @returns {Promise<void>}
 */
export async function pause(milliseconds, signal) {
  await new Promise((resolve) => setTimeout(resolve, milliseconds));
  signal.throwIfAborted();
}
