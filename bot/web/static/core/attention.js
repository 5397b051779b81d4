// Tells a player who is looking from a tab that was left open, whose owner must still be pinged in Discord.

const IDLE_AFTER_MS = 120_000;

let isUntouched = false;
let timer = 0;

export function isIdle() {
  return isUntouched || document.hidden;
}

/** @param {() => void} onChange */
export function watchAttention(onChange) {
  /** @param {boolean} untouched */
  const become = (untouched) => {
    if (isUntouched === untouched) return;
    isUntouched = untouched;
    onChange();
  };
  const notice = () => {
    clearTimeout(timer);
    timer = setTimeout(() => become(true), IDLE_AFTER_MS);
    become(false);
  };
  for (const sign of ["pointerdown", "pointermove", "keydown", "focus"]) addEventListener(sign, notice);
  document.addEventListener("visibilitychange", onChange);
  notice();
}
