// Small parts that several pages share.
import { report } from "../core/errors.js";
import { clearToast } from "../core/messages.js";
import { icon } from "./icons.js";
import { h } from "./view.js";

/** @typedef {{ icon?: import("./icons.js").Icon, kind?: string, disabled?: boolean }} Look */

/** @param {string} label @param {() => unknown} action @param {Look} look */
export function button(label, action, look = {}) {
  const properties = { type: "button", class: `button ${look.kind ?? ""}`, disabled: look.disabled };
  return h("button", { ...properties, onClick: pressing(action) }, look.icon && icon(look.icon), h("span", {}, label));
}

/** @param {string} label @param {string} href @param {Look} look */
export function linkButton(label, href, look = {}) {
  return h("a", { class: `button ${look.kind ?? ""}`, href }, look.icon && icon(look.icon), h("span", {}, label));
}

/** A press is ignored while the last one is still at work, and a failure is shown. @param {() => unknown} action */
export function pressing(action) {
  /** @param {Event} event */
  return async (event) => {
    const pressed = /** @type {HTMLElement} */ (event.currentTarget);
    event.preventDefault();
    if (pressed.hasAttribute("data-busy")) return;
    pressed.toggleAttribute("data-busy", true);
    clearToast();
    try {
      await action();
    } catch (error) {
      report(error);
    } finally {
      pressed.toggleAttribute("data-busy", false);
    }
  };
}

/** @param {View[]} buttons */
export function actions(...buttons) {
  return h("div", { class: "actions" }, ...buttons);
}

/** @param {string[]} lines */
export function paragraphs(lines) {
  return lines.map((line) => h("p", {}, line));
}

/** @param {Figure[]} figures */
export function figureList(figures, kind = "figures") {
  const entries = figures.map(({ label, value }) => h("div", {}, h("dt", {}, label), h("dd", {}, value)));
  return h("dl", { class: kind }, entries);
}

/** @param {News[]} news */
export function newsLines(news) {
  return news.map(({ kind, incoming, text }) => h("p", { class: `told ${kind} ${incoming ? "incoming" : ""}` }, text));
}

/** @param {Result} result @param {View[]} onwards */
export function resultCard({ won, headline, lines }, ...onwards) {
  const heading = h("h2", { tabIndex: -1 }, headline);
  return h("section", { class: won ? "card result won" : "card result" }, heading, paragraphs(lines), ...onwards);
}
