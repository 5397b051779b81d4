// Says things outside the page's own content: to the eye, and to a screen reader.

import { byId } from "./dom.js";
import { _ } from "./text.js";

const TOAST_MS = 6000;
let toastTimer = 0;

/** An open dialog covers all else, and hides it from a screen reader, so it has its own. @param {string} text */
export function toast(text) {
  const message = document.querySelector("dialog[open] .message") ?? byId("toast");
  message.textContent = text;
  message.removeAttribute("hidden");
  clearTimeout(toastTimer);
  toastTimer = setTimeout(clearToast, TOAST_MS);
}

export function clearToast() {
  for (const message of document.querySelectorAll("#toast, dialog .message")) message.toggleAttribute("hidden", true);
}

/** Until the player's language is known, the document's words are in the browser's. */
export function translateOffline() {
  byId("offline").dataset.usual = _("Reconnecting… Your game is safe.");
}

/** A reason from the server replaces the usual words. @param {boolean} offline */
export function showOffline(offline, reason = "") {
  if (offline) byId("offline").textContent = reason || (byId("offline").dataset.usual ?? "");
  byId("offline").hidden = !offline;
}

/** @param {string} text */
export function announce(text) {
  byId("announcer").textContent = text;
}
