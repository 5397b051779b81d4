// Keeps something on screen true: by the socket, by the answers to moves, or by asking now and then.
import { get, load, post, Refused, Unreachable } from "./api.js";
import { report } from "./errors.js";
import { follow } from "./socket.js";

/** @template Content */
export class Live {
  #isAsking = false;

  /** @param {Content} now @param {string} topic @param {string} path Where to ask for it. @param {AbortSignal} signal */
  constructor(now, topic, path, signal) {
    this.now = now;
    this.topic = topic;
    this.path = path;
    this.signal = signal;
    /** @type {(before: Content) => void} */
    this.onChange = () => {};
    follow({ topic, hear: (content) => this.#take(content), ask: () => this.#ask() }, signal);
  }

  /** A move that is answered with the new content. @param {string} path @param {object} [body] */
  async act(path, body) {
    this.#take(await post(path, body));
  }

  async refresh() {
    this.#take(await load(this.path, this.signal));
  }

  async #ask() {
    if (this.#isAsking) return;
    this.#isAsking = true;
    try {
      await this.refresh();
    } catch (error) {
      // It has gone, so the page is opened again, and says why.
      if (error instanceof Refused && !this.signal.aborted) dispatchEvent(new Event("moved"));
      else report(error);
    } finally {
      this.#isAsking = false;
    }
  }

  /** An answer can be overtaken by the socket. @param {any} content */
  #take(content) {
    const before = /** @type {any} */ (this.now);
    if (content.version < before.version || JSON.stringify(content) === JSON.stringify(before)) return;
    this.now = content;
    if (!this.signal.aborted) this.onChange(before);
  }
}

/** @param {string} path @param {number} everyMs @param {AbortSignal} signal @param {(content: any) => void} hear */
export function poll(path, everyMs, signal, hear) {
  const ask = async () => {
    if (document.hidden || signal.aborted) return;
    try {
      const content = await get(path);
      if (!signal.aborted) hear(content);
    } catch (error) {
      if (!(error instanceof Unreachable)) report(error);
    }
  };
  const timer = setInterval(ask, everyMs);
  signal.addEventListener("abort", () => clearInterval(timer));
  document.addEventListener("visibilitychange", ask, { signal });
}
