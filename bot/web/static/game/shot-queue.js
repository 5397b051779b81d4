// Fires volleys in the order they were tapped, each exactly once, however fast the taps and whatever the network does.
// A volley carries the stamp of the board that it is for, so the server refuses a repeat.
import { isUntried } from "../board/cells.js";
import { Refused, withRetry } from "../core/api.js";
import { report } from "../core/errors.js";
import { toast } from "../core/messages.js";
import { trySocket } from "../core/socket.js";
import { browserStorage } from "../core/storage.js";

export class ShotQueue {
  /** @type {Cell[][]} */
  #queue = [];

  /**
   * @param {import("./actions.js").LiveGame} live
   * @param {() => void} onChange
   * @param {(cells: Cell[]) => void} giveBack Gets the cells of volleys that could not be fired.
   */
  constructor(live, onChange, giveBack) {
    this.giveBack = giveBack;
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

  /** Fires what a reload or a closed tab interrupted. A volley that had got through finds its cells tried. */
  resume() {
    const { isOwn, stamp, target } = this.live.now;
    /** @type {{ stamp: string, volleys: Cell[][] } | null} */
    const kept = browserStorage.get(this.#storageKey);
    if (!kept || !isOwn) return;
    const hasGotThrough = kept.volleys[0].every((cell) => !isUntried(target, cell));
    if (kept.stamp === stamp || hasGotThrough) return this.fire(...kept.volleys);
    this.giveBack(kept.volleys.flat()); // The game has gone on elsewhere, so the player decides again.
    this.#changed();
  }

  get #storageKey() {
    return `volleys.${this.live.now.id}.${this.live.now.seat}`;
  }

  #changed() {
    const kept = { stamp: this.live.now.stamp, volleys: this.#queue };
    browserStorage.set(this.#storageKey, this.#queue.length ? kept : null);
    this.onChange();
  }

  async #drain() {
    while (this.#queue.length) {
      try {
        await this.#deliver(this.#queue[0]);
        const cells = this.#queue.shift() ?? [];
        if (cells.length > 1) this.giveBack(cells); // What is left of a salvo that no longer fitted the board.
      } catch (error) {
        this.giveBack(this.queued);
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
    await trySocket(live.topic, volley, () => !isOpen());
    if (!isOpen()) return;
    try {
      await withRetry(() => live.act(`${live.path}/fire`, volley));
    } catch (error) {
      if (!(error instanceof Refused)) throw error;
      await live.refresh();
      if (isOpen()) throw error; // Otherwise an earlier attempt got through, and only its answer was lost.
    }
  }
}
