// Tells a player who is looking from a window that was left open, whose owner must still be pinged in Discord.

const IDLE_AFTER_MS = 120_000;

export class Attention {
  isIdle = false;
  #timer = 0;

  /** @param {AbortSignal} signal @param {() => void} onChange */
  constructor(signal, onChange) {
    this.onChange = onChange;
    for (const sign of ["pointerdown", "pointermove", "keydown", "focus"]) {
      addEventListener(sign, () => this.#notice(), { signal });
    }
    signal.addEventListener("abort", () => clearTimeout(this.#timer));
    this.#notice();
  }

  #notice() {
    clearTimeout(this.#timer);
    this.#timer = setTimeout(() => this.#become(true), IDLE_AFTER_MS);
    if (this.isIdle) this.#become(false);
  }

  /** @param {boolean} idle */
  #become(idle) {
    this.isIdle = idle;
    this.onChange();
  }
}
