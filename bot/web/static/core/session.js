// The one place that knows how a browser becomes a player.
import { identity, load, post, Refused, withRetry } from "./api.js";
import { translateOffline } from "./messages.js";
import { IS_ACTIVITY, rename } from "./router.js";
import { reconnect } from "./socket.js";
import { tabStorage } from "./storage.js";
import { _, setLanguage } from "./text.js";

/** @type {Session} */
export let session;

/** A guest's link that waits for the guest of this browser to agree. @type {{ secret: string, name: string } | null} */
export let waitingLink = null;

/** Spends the link in the address, if there is one. Resolves to why a way in did not work, or to "". */
export async function signIn() {
  const [, way, detail] = location.hash.match(/^#\/(enter|refused)\/(.*)/) ?? [];
  let refusal = "";
  if (way) {
    rename(tabStorage.get("signing-in-from") ?? "");
    tabStorage.set("signing-in-from", null);
  }
  try {
    if (way === "enter") {
      const { game, otherGuest } = await withRetry(() => post("session", { secret: detail }));
      waitingLink = otherGuest ? { secret: detail, name: otherGuest } : null;
      if (otherGuest) rename("join-guests");
      if (game) rename(`game/${game}`);
    }
    await refreshSession();
    if (IS_ACTIVITY && !session.player && !identity.secret) {
      identity.secret = await (await import("./activity.js")).enterActivity(session.applicationId);
      await refreshSession();
    }
  } catch (error) {
    if (!(error instanceof Refused)) throw error;
    refusal = error.message;
    await refreshSession();
  }
  if (way !== "refused") return refusal;
  if (detail === "stranger") return _("This site is for those who play with its bot. Play in Discord first.");
  return _("Discord did not confirm who you are. Try again.");
}

/** An Activity's session that has ended is replaced only on request: its player may have just deleted their data. */
export function signInAgain() {
  identity.secret = "";
  dispatchEvent(new Event("signed-out"));
}

/** Spends the link that waited. @param {string} secret */
export async function joinGuests(secret) {
  await post("session", { secret, joinsGuests: true });
  waitingLink = null;
  await refreshSession();
}

/** Before the tab leaves for Discord, so that it comes back to this page. */
export function rememberThisPage() {
  tabStorage.set("signing-in-from", location.pathname + location.search);
}

export async function refreshSession() {
  session = await load("session");
  setLanguage(session);
  translateOffline();
  identity.player = session.player?.id ?? "";
  reconnect();
}

/** Makes a visitor a guest, the first time that they do more than look. */
export async function bePlayer(guest = {}) {
  if (session.player) return;
  await post("guest", guest);
  await refreshSession();
}
