// The top of a page, and the tab's title.
import { session } from "../core/session.js";
import { _ } from "../core/text.js";
import { icon } from "./icons.js";
import { h } from "./view.js";

let nextTitle = document.title;

/** A page that the player has left may still draw, so a title counts only once its page is shown. */
export function showTitle() {
  document.title = nextTitle;
}

/** `call` says that the player is wanted, and comes first. @param {string} title */
export function setTitle(title, call = "") {
  nextTitle = [call && `● ${call}`, title, session.product].filter(Boolean).join(" · ");
}

/** For a page that leads back home. @param {string} title @param {string} subtitle @param {View} [aside] */
export function header(title, subtitle, aside, call = "") {
  setTitle(title, call);
  return h(
    "header",
    { class: "bar" },
    h("a", { class: "round", href: "./", "aria-label": _("Home") }, icon("back")),
    h("div", { class: "titles" }, h("h1", { tabIndex: -1 }, title), subtitle && h("p", {}, subtitle)),
    aside && h("div", { class: "turn" }, aside),
  );
}

/** For the site's main pages. @param {string} current Its path. */
export function navigation(current) {
  const hasOthers = session.mayBrowse && session.access !== "local";
  /** @param {string} path @param {import("./icons.js").Icon} name @param {string} label */
  const tab = (path, name, label) =>
    h("a", { href: path, "aria-current": path === current && "page" }, icon(name), label);
  return h(
    "nav",
    { class: "tabs" },
    tab("./", "target", _("Play")),
    hasOthers && tab("watch", "eye", _("Watch")),
    hasOthers && tab("leaderboard", "trophy", _("Leaderboard")),
    session.player && tab("profile", "person", _("Profile")),
    tab("settings", "sliders", _("Settings")),
  );
}

/** @param {string} current @param {string} title @param {View} [aside] */
export function mainHeader(current, title, subtitle = "", aside = null) {
  setTitle(title);
  const titles = h("div", { class: "titles" }, h("h1", { tabIndex: -1 }, title), subtitle && h("p", {}, subtitle));
  return [navigation(current), h("header", { class: "bar" }, titles, aside)];
}
