// Says things outside the page's own content: to the eye, and to a screen reader.

import { byId } from "./dom.js";

const TOAST_MS = 6000;
let toastTimer = 0;

/** @param {string} text */
export function toast(text) {
  byId("toast").textContent = text;
  byId("toast").hidden = false;
  clearTimeout(toastTimer);
  toastTimer = setTimeout(clearToast, TOAST_MS);
}

export function clearToast() {
  byId("toast").hidden = true;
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
