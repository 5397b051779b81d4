// The one place that knows how a browser becomes a player.

import { get, post, Refused, withRetry } from "./api.js";
import { html } from "./dom.js";
import { setLanguage, t } from "./text.js";

/** Spends the link in the address, if there is one. `refusal` says why it did not work. */
export async function signIn() {
  const secret = location.hash.match(/^#\/enter\/(.*)/)?.[1];
  let refusal = "";
  if (secret !== undefined) {
    history.replaceState(null, "", "#/");
    try {
      const { game } = await withRetry(() => post("session", { secret }));
      if (game) history.replaceState(null, "", `#/game/${game}`);
    } catch (error) {
      if (!(error instanceof Refused)) throw error;
      refusal = error.message;
    }
  }
  /** @type {Session} */
  const session = await withRetry(() => get("session"));
  setLanguage(session);
  return { session, refusal };
}

export async function signOut() {
  await post("sign-out");
  dispatchEvent(new Event("signed-out"));
}

/** @param {Session} session @param {string} refusal */
export function signInPage(session, refusal) {
  document.title = t("battleship");
  return html(
    "section",
    { class: "card notice" },
    html("img", { src: "static/icon.svg", alt: "", width: 72, height: 72 }),
    html("h1", { tabindex: -1 }, t("battleship")),
    html("p", { class: "lead" }, refusal || t("signedOut")),
    html("p", {}, t(session.local ? "linkFromTerminal" : "linkFromDiscord")),
    session.name !== null &&
      html("a", { class: "button primary", href: "#/home" }, t("continueAs", { name: session.name })),
  );
}
