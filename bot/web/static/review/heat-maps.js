// Fetches the heat map before each volley: one request at a time, and only for where the player has stopped.

import { get, patiently } from "../api.js";
import { report } from "../widgets.js";

export class HeatMaps {
  /** @type {Map<number, number[]>} */
  #known = new Map();
  #wanted = 0;
  #fetching = false;

  /** @param {string} gameId @param {AbortSignal} signal @param {() => void} onArrival */
  constructor(gameId, signal, onArrival) {
    this.gameId = gameId;
    this.signal = signal;
    this.onArrival = onArrival;
  }

  /** Null until it has arrived. @param {number} volley */
  before(volley) {
    this.#wanted = volley;
    if (!this.#known.has(volley) && !this.#fetching) this.#fetch().catch(report);
    return this.#known.get(volley) ?? null;
  }

  async #fetch() {
    this.#fetching = true;
    try {
      while (!this.#known.has(this.#wanted)) {
        const volley = this.#wanted;
        const { chances } = await patiently(() => get(`games/${this.gameId}/heat/${volley}`), this.signal);
        this.#known.set(volley, chances);
      }
    } finally {
      this.#fetching = false;
    }
    this.onArrival();
  }
}
