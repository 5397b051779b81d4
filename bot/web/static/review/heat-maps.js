// Fetches the heat map before each volley: one request at a time, for where the player is and the step after.

import { load } from "../core/api.js";
import { report } from "../core/errors.js";

export class HeatMaps {
  /** @type {Map<number, number[]>} */
  #known = new Map();
  #wanted = 0;
  #fetching = false;

  /** @param {string} gameId @param {number} seat @param {AbortSignal} signal @param {() => void} onArrival */
  constructor(gameId, seat, signal, onArrival) {
    this.seat = seat;
    this.gameId = gameId;
    this.signal = signal;
    this.onArrival = onArrival;
  }

  /** Null until it has arrived. @param {number} volley */
  before(volley) {
    this.#wanted = volley;
    if (!this.#fetching) this.#fetch().catch(report);
    return this.#known.get(volley) ?? null;
  }

  get #missing() {
    return [this.#wanted, this.#wanted + 1].find((volley) => !this.#known.has(volley));
  }

  async #fetch() {
    this.#fetching = true;
    try {
      while (this.#missing !== undefined) {
        const volley = this.#missing;
        const { chances } = await load(`games/${this.gameId}/heat/${volley}?seat=${this.seat}`, this.signal);
        this.#known.set(volley, chances);
        if (volley === this.#wanted) this.onArrival();
      }
    } finally {
      this.#fetching = false;
    }
  }
}
