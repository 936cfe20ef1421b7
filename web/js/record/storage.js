// The browser's storage. Each game has an item of its own, so no tab writes over a game in another.
// A game stays until the player deletes it.

import { newId, newRecord } from "./record.js";
/** @import { Settings } from "../state.js" */
/** @import { GameRecord } from "./record.js" */

/** Two services under one host's different prefixes keep different games. Version 1 had only this item. */
const ROOT = `autochess:${location.pathname}`;
const MIGRATED = `${ROOT}:migrated`;
const SETTINGS = `${ROOT}:settings`;
const GAME = `${ROOT}:game:`;
/** In the tab's own storage: the id of its game. */
const OPEN = `${ROOT}:open`;

/** About the ratings of version 1's levels. */
const LEVEL_RATINGS = [400, 850, 1200, 1550, 1700, 1950, 2200, 2800];

/**
 * @template Value
 * @param {() => Value} use
 * @returns {Value | null} Null if storage is forbidden or full, or an item is not JSON.
 */
export function withStorage(use) {
  try {
    return use();
  } catch {
    return null;
  }
}

/**
 * @param {string} key
 * @returns {any}
 */
const read = (key) => withStorage(() => JSON.parse(localStorage.getItem(key) ?? "null"));

/**
 * @param {string} key
 * @param {unknown} value
 * @returns {boolean} Whether it was stored.
 */
const write = (key, value) => withStorage(() => localStorage.setItem(key, JSON.stringify(value))) !== null;

/**
 * One value that is stored as JSON, for this tab alone or for all.
 * @template Value
 */
export class Item {
  #key;
  #storage;

  /**
   * @param {string} name
   * @param {"sessionStorage" | "localStorage"} storage
   */
  constructor(name, storage) {
    this.#key = `${ROOT}:${name}`;
    this.#storage = storage;
  }

  /** @returns {Value | null} */
  read() {
    return withStorage(() => JSON.parse(window[this.#storage].getItem(this.#key) ?? "null"));
  }

  /** @param {Value | null} value */
  write(value) {
    withStorage(() => window[this.#storage].setItem(this.#key, JSON.stringify(value)));
  }
}

/** @returns {Partial<Settings>} */
export const readSettings = () => read(SETTINGS) ?? {};

/** @param {Partial<Settings>} changes */
export function writeSettings(changes) {
  write(SETTINGS, { ...readSettings(), ...changes });
}

/**
 * @param {string} id
 * @returns {GameRecord | null}
 */
export function readGame(id) {
  const stored = read(GAME + id);
  return stored?.next ? newRecord(stored) : null;
}

/** @returns {GameRecord[]} The latest first. */
export function recentGames() {
  const keys = withStorage(() => Object.keys(localStorage)) ?? [];
  const games = keys.flatMap((key) => (key.startsWith(GAME) && readGame(key.slice(GAME.length))) || []);
  return games.sort((one, other) => other.savedAt - one.savedAt);
}

/** @returns {GameRecord | undefined} The game that this tab had open, or else the latest. */
export const lastGame = () =>
  readGame(withStorage(() => sessionStorage.getItem(OPEN)) ?? "") ?? recentGames()[0];

/**
 * Stores a game as this tab's. If another tab has changed it unnoticed, both versions are kept.
 * @param {GameRecord} record
 * @param {GameRecord} [before] What this tab had made of it until now.
 * @returns {GameRecord | null} As it was stored, or null if it could not be.
 */
export function writeGame(record, before = record) {
  const stored = readGame(record.id);
  /** @type {(game: GameRecord) => string} */
  const movesOf = ({ next, tree }) => JSON.stringify([next, tree]);
  const isConflict =
    stored && stored.savedAt !== record.savedAt && ![record, before].map(movesOf).includes(movesOf(stored));
  const saved = { ...record, id: isConflict ? newId() : record.id, savedAt: Date.now() };
  if (!write(GAME + saved.id, saved)) return null;
  withStorage(() => sessionStorage.setItem(OPEN, saved.id));
  return saved;
}

/**
 * Removes a game that was started here, if nothing has been done in it.
 * @param {string} id
 */
export function discardIfUntouched(id) {
  const { isOriginal, next, tree, tags } = readGame(id) ?? {};
  if (!isOriginal && !next?.moves?.length && !tree?.length && tags?.Result === "*") removeGame(id);
}

/** @param {GameRecord} record One that was removed. */
export function restoreGame(record) {
  write(GAME + record.id, record);
}

/** @param {string} id */
export function removeGame(id) {
  withStorage(() => localStorage.removeItem(GAME + id));
}

/** @param {(id: string) => void} listener Hears of each game that another tab writes. */
export function onGameWritten(listener) {
  addEventListener("storage", ({ key }) => key?.startsWith(GAME) && listener(key.slice(GAME.length)));
}

/**
 * Takes over version 1's game and settings. Its item stays, for a tab that still runs that version.
 * @returns {GameRecord | undefined} The game, unless it was taken over before.
 */
export function migrate() {
  const old = read(ROOT);
  if (!old?.next || JSON.stringify(old) === JSON.stringify(read(MIGRATED))) return undefined;
  const { level, ...settings } = old.settings ?? {};
  write(SETTINGS, { ...settings, elo: LEVEL_RATINGS[level - 1], ...readSettings() });
  const orientation = old.orientation === "black" ? "black" : "white";
  const record = newRecord({ next: old.next, opponent: old.opponent ?? null, orientation });
  const saved = writeGame(record);
  if (saved) write(MIGRATED, old);
  return saved ?? record;
}
