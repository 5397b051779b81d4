// A page is a function of its state, and Preact patches what has changed. Text is only ever added as text.
import { byId } from "../core/dom.js";
import { createElement, render } from "../vendor/preact.js";

const SETTLE_MS = 400; // Longer than the gap in a double tap.

let settling = 0;

/** @param {string} tag @param {Record<string, unknown>} properties @param {View[]} children @returns {View} */
export function h(tag, properties = {}, ...children) {
  return createElement(tag, properties, ...children);
}

/** @param {View} view @param {Element} into */
export function draw(view, into) {
  render(view, into);
}

/** Gives a place to an element that draws itself, such as a board. @param {Element} element */
export function embedded(element) {
  /** @param {Element | null} slot */
  const ref = (slot) => {
    if (slot && element.parentNode !== slot) slot.replaceChildren(element);
  };
  return h("div", { class: "embedded", ref });
}

/** Ignores taps for a moment after the screen has changed, since they were meant for the one before. */
export function settle() {
  byId("page").classList.add("settling");
  clearTimeout(settling);
  settling = setTimeout(() => byId("page").classList.remove("settling"), SETTLE_MS);
}

/** For a screen reader and a keyboard, once a page has changed its face. */
export function focusHeading(selector = "h1") {
  /** @type {HTMLElement | null} */
  const heading = document.querySelector(selector);
  heading?.focus({ preventScroll: true });
  heading?.parentElement?.scrollIntoView({ block: "nearest" });
}
