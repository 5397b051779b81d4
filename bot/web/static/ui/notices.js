// Pages that have only one thing to say.
import { here, IS_ACTIVITY } from "../core/router.js";
import { rememberThisPage, session, signInAgain } from "../core/session.js";
import { _ } from "../core/text.js";
import { setTitle } from "./frame.js";
import { h } from "./view.js";
import { button, linkButton } from "./widgets.js";

/** @param {string} headline @param {View[]} content */
export function notice(headline, ...content) {
  if (session) setTitle("");
  const logo = h("img", { src: new URL("../icon.svg", import.meta.url), alt: "", width: 72, height: 72 });
  return h("section", { class: "card notice" }, logo, h("h1", { tabIndex: -1 }, headline), ...content);
}

/** @param {string} reason */
export function errorNotice(reason) {
  return notice(reason, linkButton(_("Home"), "./", { kind: "primary" }));
}

/** @param {string} refusal Why the way in that was tried did not work. */
export function signInNotice(refusal) {
  const lead = h("p", { class: "lead" }, refusal || _("You are not signed in."));
  if (IS_ACTIVITY) return notice(session.product, lead, button(_("Try again"), signInAgain));
  const onwards = session.player ? _("Continue as {name}", { name: session.player.name }) : _("Play as a guest");
  const isInvited = here().path.startsWith("invite/");
  const mayGoOn = session.player || session.mayBrowse || isInvited;
  const path = isInvited ? here().path : "./";
  return notice(session.product, lead, waysIn(), mayGoOn && linkButton(onwards, path, { kind: "primary" }));
}

export function waysIn() {
  if (session.applicationId) return discordButton();
  if (session.hasBot) return h("p", {}, _("Type /web in Discord to get a new private link."));
  if (session.access === "invite") return h("p", {}, _("Ask a friend who plays here for an invitation."));
  return (
    session.access === "local" &&
    h("p", {}, _("For a new link, press Enter in the terminal where battleship web is running."))
  );
}

export function discordButton(kind = "") {
  const leadsToDiscord = { href: "api/discord", target: "_self", onClick: rememberThisPage };
  return h("a", { class: `button ${kind}`, ...leadsToDiscord }, _("Sign in with Discord"));
}
