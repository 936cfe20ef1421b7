// A chess clock as data, in milliseconds. It runs by the time of day, so no timer has to fire for it to be right.

/** @import { Color } from "../types.js" */

/**
 * @typedef {object} Clock
 * @property {number} initial
 * @property {number} increment
 * @property {number[]} left What the mover had after each move. White made the first.
 * @property {number} spent On the coming move, before `since`.
 * @property {number | null} since When it was last started, or null while it stands still.
 */

/** As on Lichess, each side's first move takes no time. */
const FREE_PLIES = 2;

/**
 * @param {string} timeControl In seconds, as PGN writes it: `180+2`.
 * @returns {Clock}
 */
export function newClock(timeControl) {
  const [initial, increment] = timeControl.split("+").map((seconds) => 1000 * Number(seconds));
  return { initial, increment, left: [], spent: 0, since: null };
}

/**
 * @param {Clock} clock
 * @returns {string}
 */
export const timeControlOf = ({ initial, increment }) => `${initial / 1000}+${increment / 1000}`;

/**
 * @param {number} index Of a move, from 0.
 * @returns {Color}
 */
const moverOf = (index) => (index % 2 === 0 ? "white" : "black");

/**
 * @param {Clock} clock
 * @param {number} now
 * @returns {number} On the coming move.
 */
export const timeSpent = ({ spent, since }, now) => spent + Math.max(0, now - (since ?? now));

/**
 * @param {Clock} clock
 * @param {Color} color
 * @param {number} spent On the coming move, whoever's that is.
 * @returns {number}
 */
export function timeLeft({ initial, left }, color, spent) {
  const before = left.findLast((_, index) => moverOf(index) === color) ?? initial;
  return Math.max(0, moverOf(left.length) === color && left.length >= FREE_PLIES ? before - spent : before);
}

/**
 * @param {Clock} clock
 * @param {number} now
 * @returns {Clock}
 */
export const stopped = (clock, now) => ({ ...clock, spent: timeSpent(clock, now), since: null });

/**
 * @param {Clock} clock
 * @param {number} now
 * @returns {Clock}
 */
export const started = (clock, now) =>
  clock.left.length < FREE_PLIES ? clock : { ...clock, since: clock.since ?? now };

/**
 * @param {Clock} clock
 * @param {number} spent
 * @returns {Clock} Stopped, after a move that took so long.
 */
export function afterMove(clock, spent) {
  const gained = clock.left.length < FREE_PLIES ? 0 : clock.increment;
  const left = timeLeft(clock, moverOf(clock.left.length), spent) + gained;
  return { ...clock, left: [...clock.left, left], spent: 0, since: null };
}

/**
 * @param {Clock} clock
 * @param {number} plies
 * @returns {Clock} Stopped, as it stood after so many moves.
 */
export const rewound = (clock, plies) => ({
  ...clock,
  left: clock.left.slice(0, plies),
  spent: 0,
  since: null,
});

/**
 * @param {number} time
 * @returns {string} As in `2:59`, or `0:09.4` in the last ten seconds.
 */
export function clockText(time) {
  const seconds = Math.floor(time / 1000);
  const whole = `${Math.floor(seconds / 60)}:${twoDigits(seconds % 60)}`;
  return seconds < 10 ? `${whole}.${Math.floor(time / 100) % 10}` : whole;
}

/**
 * @param {number} time
 * @returns {string} As PGN notes it: `[%clk 0:02:59]`.
 */
export function clockComment(time) {
  const seconds = Math.floor(time / 1000);
  const minutes = Math.floor(seconds / 60);
  return `[%clk ${Math.floor(minutes / 60)}:${twoDigits(minutes % 60)}:${twoDigits(seconds % 60)}]`;
}

/**
 * @param {number} number
 * @returns {string}
 */
const twoDigits = (number) => String(number).padStart(2, "0");
