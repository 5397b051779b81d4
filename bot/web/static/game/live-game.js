// Keeps one game true: the socket only says which version is the latest, and the page then asks for it.

import { get, openSocket, pauseAfter, post, Refused, withRetry } from "../api.js";
import { toast } from "../messages.js";
import { t } from "../text.js";
import { report } from "../widgets.js";
import { Attention } from "./attention.js";

const SILENCE_MS = 40_000; // The server speaks at least every 15 seconds.
const TOO_MANY_PAGES = 4429;

export class LiveGame {
  #announced = 0;
  #requests = 0;
  #failures = 0;
  #timer = 0;
  /** @type {WebSocket | null} */
  #socket = null;

  /** @param {Game} game @param {AbortSignal} signal */
  constructor(game, signal) {
    this.game = game;
    this.signal = signal;
    /** @type {(before: Game) => void} */
    this.onChange = () => {};
    this.attention = new Attention(signal, () => this.#connect());
    // A hidden page hangs up, so that its player is notified in Discord again.
    document.addEventListener("visibilitychange", () => this.#connect(), { signal });
    addEventListener("online", () => this.#connect(), { signal });
    signal.addEventListener("abort", () => this.#hangUp());
    this.#connect();
  }

  /** A move that is answered with this game. @param {string} action @param {object} [body] */
  async act(action, body) {
    await this.#ask(() => post(`games/${this.game.id}/${action}`, body));
  }

  async refresh() {
    await this.#ask(() => withRetry(() => get(`games/${this.game.id}`), this.signal));
  }

  /** @param {() => Promise<Game>} request */
  async #ask(request) {
    this.#requests++;
    try {
      const game = await request();
      if (game.version <= this.game.version) return;
      const before = this.game;
      this.game = game;
      if (!this.signal.aborted) this.onChange(before);
    } finally {
      this.#requests--;
      this.#catchUp();
    }
  }

  /** Waits for requests under way, since one of them usually brings the version that was announced. */
  #catchUp() {
    if (this.#requests || this.#announced <= this.game.version || this.signal.aborted) return;
    this.#announced = 0;
    this.#refreshQuietly();
  }

  #refreshQuietly() {
    this.refresh().catch((error) => {
      if (error instanceof Refused) this.#hangUp();
      report(error);
    });
  }

  #connect() {
    this.#hangUp();
    if (document.hidden || this.signal.aborted) return;
    const socket = openSocket(`games/${this.game.id}/live${this.attention.isIdle ? "?idle" : ""}`);
    this.#socket = socket;
    this.#reconnectIn(SILENCE_MS);
    socket.onmessage = (event) => {
      this.#failures = 0;
      this.#reconnectIn(SILENCE_MS);
      this.#announced = Number(event.data);
      this.#catchUp();
    };
    socket.onclose = (event) => {
      if (event.code === TOO_MANY_PAGES && !this.#failures) toast(t("tooManyPages"));
      this.#reconnectIn(pauseAfter(this.#failures++));
      if (!this.#requests) this.#refreshQuietly();
    };
  }

  /** @param {number} milliseconds */
  #reconnectIn(milliseconds) {
    clearTimeout(this.#timer);
    this.#timer = setTimeout(() => this.#connect(), milliseconds);
  }

  #hangUp() {
    clearTimeout(this.#timer);
    if (!this.#socket) return;
    this.#socket.onmessage = null;
    this.#socket.onclose = null;
    this.#socket.close();
    this.#socket = null;
  }
}
