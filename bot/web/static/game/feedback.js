// Splashes and blasts for the shots that are new since the board was last drawn.

import { isUntried, outcomeAt } from "../board/cells.js";
import { playSound } from "../core/sounds.js";

const BETWEEN_BLASTS_MS = 70;
const VIBRATION_MS = { miss: [], hit: [25], sunk: [40, 50, 70] };

/** @param {import("../board/board.js").Board} board @param {BoardState} before @param {BoardState} after @param {number} delayMs */
export function showShots(board, before, after, delayMs) {
  for (const cell of after.latest.filter((latest) => isUntried(before, latest))) {
    const outcome = outcomeAt(board.rules, after, cell);
    const wreck = outcome === "sunk" && after.hits.find((hits) => hits.includes(cell));
    for (const [index, part] of (wreck || [cell]).entries()) {
      board.flash(outcome, part, delayMs + index * BETWEEN_BLASTS_MS);
    }
    if (wreck && !prefersReducedMotion()) shake(board.sea, delayMs);
    if (!delayMs && outcome !== "miss") vibrate(outcome);
    if (!delayMs && cell === after.latest[0]) playSound(outcome);
  }
}

function prefersReducedMotion() {
  return matchMedia("(prefers-reduced-motion: reduce)").matches;
}

/** @param {HTMLElement} element @param {number} delay */
function shake(element, delay) {
  element.animate({ translate: ["0", "-3px 1px", "3px -1px", "-2px 0", "0"] }, { duration: 240, delay });
}

/** @param {Outcome} outcome */
function vibrate(outcome) {
  if (!prefersReducedMotion() && navigator.userActivation?.hasBeenActive) navigator.vibrate?.(VIBRATION_MS[outcome]);
}
