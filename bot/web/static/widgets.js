// Small parts that several pages share.

import { Refused, SignedOut, Unreachable } from "./api.js";
import { html, svg } from "./dom.js";
import { clearToast, toast } from "./messages.js";
import { t, timeLeft } from "./text.js";

const URGENT_S = 60;
const ICONS = {
  back: "M15 5l-7 7 7 7",
  forward: "M9 5l7 7-7 7",
  calendar: "M4 6h16v14H4zM4 11h16M8 3v5M16 3v5",
  chart: "M5 20v-7M12 20V5M19 20V10",
  check: "M5 13l5 5 9-11",
  clock: "M12 3a9 9 0 100 18 9 9 0 000-18zM12 7v5l3 2",
  cross: "M6 6l12 12M18 6L6 18",
  flag: "M6 21V4h12l-3 4.500 3 4.500H6",
  hint: "M9 21h6M9 17c0-3-3-4-3-8a6 6 0 1112 0c0 4-3 5-3 8z",
  move: "M12 3v18M3 12h18M9 6l3-3 3 3M9 18l3 3 3-3M6 9l-3 3 3 3M18 9l3 3-3 3",
  rotate: "M20 12a8 8 0 11-3-6.200M18 2v5h-5",
  shuffle: "M3 7h4l9 10h5M3 17h4l9-10h5M18 4l3 3-3 3M18 14l3 3-3 3",
  target: "M12 5a7 7 0 100 14 7 7 0 000-14zM12 2v6M12 16v6M2 12h6M16 12h6",
  zoom: "M10 3a7 7 0 100 14 7 7 0 000-14zM15 15l6 6M7 10h6M10 7v6",
};

/** @typedef {keyof typeof ICONS} Icon */

/** @param {Icon} name */
export function icon(name) {
  return svg("svg", { class: "icon", viewBox: "0 0 24 24", "aria-hidden": "true" }, svg("path", { d: ICONS[name] }));
}

/**
 * A press is ignored while the last one is still at work, and a failure is shown.
 * @param {string} label
 * @param {() => unknown} action
 * @param {{ icon?: Icon, kind?: string }} look
 */
export function button(label, action, look = {}) {
  const element = html("button", { type: "button", class: `button ${look.kind ?? ""}` }, look.icon && icon(look.icon));
  element.append(html("span", {}, label));
  element.addEventListener("click", () => whileBusy(element, action));
  return element;
}

/** @param {HTMLElement} element @param {() => unknown} action */
export async function whileBusy(element, action) {
  if (element.classList.contains("busy")) return;
  element.classList.add("busy");
  clearToast();
  try {
    await action();
  } catch (error) {
    report(error);
  } finally {
    element.classList.remove("busy");
  }
}

/** @param {unknown} error */
export function report(error) {
  if (error instanceof Refused || error instanceof Unreachable) toast(error.message);
  else if (!isHarmless(error)) throw error;
}

/** The player has left the page, or has been shown the way to sign in. @param {unknown} error */
export function isHarmless(error) {
  return error instanceof SignedOut || (error instanceof DOMException && error.name === "AbortError");
}

/** @param {string} title @param {string} subtitle @param {Node} [aside] */
export function header(title, subtitle, aside) {
  document.title = `${title} · ${t("battleship")}`;
  return html(
    "header",
    { class: "bar" },
    html("a", { class: "round", href: "#/", "aria-label": t("home") }, icon("back")),
    html("div", { class: "titles" }, html("h1", { tabindex: -1 }, title), subtitle && html("p", {}, subtitle)),
    aside,
  );
}

/** @param {Figure[]} figures */
export function figureList(figures) {
  const entries = figures.map(({ label, value }) => html("div", {}, html("dt", {}, label), html("dd", {}, value)));
  return html("dl", { class: "figures" }, ...entries);
}

/** Counts from the server's figure, so a wrong clock on this device does no harm. @param {number} seconds */
export function countdown(seconds) {
  const deadline = Date.now() + seconds * 1000;
  const digits = html("span");
  const element = html("span", { class: "clock", role: "timer" }, icon("clock"), digits);
  const draw = () => {
    const left = Math.max(0, Math.round((deadline - Date.now()) / 1000));
    digits.textContent = timeLeft(left);
    element.classList.toggle("urgent", left <= URGENT_S);
  };
  const timer = setInterval(() => (element.isConnected ? draw() : clearInterval(timer)), 1000);
  draw();
  return element;
}

/** @param {string} question @param {string} detail @param {string} yes @returns {Promise<boolean>} */
export function confirmed(question, detail, yes) {
  /** @type {HTMLDialogElement} */
  const dialog = html(
    "dialog",
    { class: "card", "aria-labelledby": "question", "aria-describedby": "detail" },
    html("h2", { id: "question" }, question),
    html("p", { id: "detail" }, detail),
    html(
      "div",
      { class: "actions" },
      button(t("cancel"), () => dialog.close()),
      button(yes, () => dialog.close("yes"), { kind: "danger" }),
    ),
  );
  document.querySelector(".page")?.append(dialog);
  dialog.showModal();
  return new Promise((resolve) => {
    dialog.addEventListener("close", () => {
      dialog.remove();
      resolve(dialog.returnValue === "yes");
    });
  });
}
