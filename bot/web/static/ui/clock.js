// Time that is running out.
import { serverTime } from "../core/api.js";
import { timeLeft } from "../core/text.js";
import { icon } from "./icons.js";
import { h } from "./view.js";

const TICK_MS = 500;

/** @param {number} deadline @param {number} urgentS */
export function clock(deadline, urgentS = 60) {
  /** @param {HTMLElement | null} digits */
  const ref = (digits) => {
    if (digits) tick(digits);
  };
  const digits = h("span", { ref, "data-deadline": deadline, "data-urgent": urgentS });
  return h("span", { class: "clock", role: "timer" }, icon("clock"), digits);
}

/** Whose turn it is, and for how long. @param {Pick<Card, "state" | "yourTurn" | "deadline">} game @param {number} [urgentS] */
export function turnBadge({ state, yourTurn, deadline }, urgentS) {
  const words = h("span", { class: "state" }, state);
  return h("span", { class: yourTurn ? "badge yours" : "badge" }, words, deadline !== null && clock(deadline, urgentS));
}

/** @param {HTMLElement} digits */
function tick(digits) {
  const left = Math.max(0, Math.round(Number(digits.dataset.deadline) - serverTime()));
  if (digits.textContent !== timeLeft(left)) digits.textContent = timeLeft(left);
  digits.parentElement?.toggleAttribute("data-is-urgent", left <= Number(digits.dataset.urgent));
}

setInterval(() => {
  for (const digits of document.querySelectorAll("[data-deadline]")) tick(/** @type {HTMLElement} */ (digits));
}, TICK_MS);
