// Fires volleys in the order they were tapped, each exactly once, however fast the taps and whatever the network does.
// A volley carries the stamp of the board that it is for, so the server refuses a repeat.

import { Refused, withRetry } from "../api.js";
import { isUntried } from "../board/cells.js";
import { tabStorage } from "../storage.js";
import { report } from "../widgets.js";

export class ShotQueue {
  /** @type {Cell[][]} */
  #queue = [];

  /** @param {import("./live-game.js").LiveGame} live @param {() => void} onChange */
  constructor(live, onChange) {
    this.live = live;
    this.onChange = onChange;
  }

  get queued() {
    return this.#queue.flat();
  }

  /** @param {Cell[]} cells */
  fire(cells) {
    this.#queue.push(cells);
    this.onChange();
    if (this.#queue.length === 1) this.#drain();
  }

  /** Fires the volley that a reload interrupted, if the board has not changed since. */
  resume() {
    const unanswered = tabStorage.get(this.#storageKey);
    tabStorage.set(this.#storageKey, null);
    if (unanswered?.stamp === this.live.game.stamp) this.fire(unanswered.cells);
  }

  get #storageKey() {
    return `volley.${this.live.game.id}`;
  }

  async #drain() {
    while (this.#queue.length) {
      try {
        await this.#deliver(this.#queue[0]);
        this.#queue.shift();
      } catch (error) {
        this.#queue = [];
        report(error);
      }
      tabStorage.set(this.#storageKey, null);
      this.onChange();
    }
  }

  /** @param {Cell[]} cells */
  async #deliver(cells) {
    const isOpen = () => cells.every((cell) => isUntried(this.live.game.target, cell));
    if (!this.live.game.yourTurn || !isOpen()) return;
    const volley = { stamp: this.live.game.stamp, cells };
    tabStorage.set(this.#storageKey, volley);
    try {
      await withRetry(() => this.live.act("fire", volley));
    } catch (error) {
      if (!(error instanceof Refused)) throw error;
      await this.live.refresh();
      if (isOpen()) throw error; // Otherwise an earlier attempt got through, and only its answer was lost.
    }
  }
}
