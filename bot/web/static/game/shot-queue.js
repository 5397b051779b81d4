// Fires volleys in the order they were tapped, each exactly once, however fast the taps and whatever the network does.
// A volley carries the stamp of the board that it is for, so the server refuses a repeat.
import { isUntried } from "../board/cells.js";
import { Refused, withRetry } from "../core/api.js";
import { report } from "../core/errors.js";
import { toast } from "../core/messages.js";
import { tabStorage } from "../core/storage.js";

export class ShotQueue {
  /** @type {Cell[][]} */
  #queue = [];

  /** @param {import("./actions.js").LiveGame} live @param {() => void} onChange */
  constructor(live, onChange) {
    this.live = live;
    this.onChange = onChange;
  }

  get queued() {
    return this.#queue.flat();
  }

  /** @param {Cell[][]} volleys */
  fire(...volleys) {
    const wasEmpty = !this.#queue.length;
    this.#queue.push(...volleys);
    this.#changed();
    if (wasEmpty) this.#drain();
  }

  /** Fires the volleys that a reload interrupted. One that had got through finds its cells tried, and is dropped. */
  resume() {
    const unanswered = tabStorage.get(this.#storageKey);
    if (unanswered) this.fire(...unanswered);
  }

  get #storageKey() {
    return `volleys.${this.live.now.id}`;
  }

  #changed() {
    tabStorage.set(this.#storageKey, this.#queue.length ? this.#queue : null);
    this.onChange();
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
      this.#changed();
    }
  }

  /** @param {Cell[]} cells */
  async #deliver(cells) {
    const { live } = this;
    const isOpen = () => cells.every((cell) => isUntried(live.now.target, cell));
    if (!isOpen() || live.now.result) return;
    if (!live.now.yourTurn) return toast(live.now.state);
    const volley = { stamp: live.now.stamp, cells };
    try {
      await withRetry(() => live.act(`${live.path}/fire`, volley));
    } catch (error) {
      if (!(error instanceof Refused)) throw error;
      await live.refresh();
      if (isOpen()) throw error; // Otherwise an earlier attempt got through, and only its answer was lost.
    }
  }
}
