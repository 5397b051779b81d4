// An invitation. Looking does not spend it: Play does.
import { load } from "../core/api.js";
import { go } from "../core/router.js";
import { bePlayer, session } from "../core/session.js";
import { _ } from "../core/text.js";
import { begin } from "../game/beginning.js";
import { GuestName } from "../ui/guest-name.js";
import { discordButton, errorNotice, notice } from "../ui/notices.js";
import { h } from "../ui/view.js";
import { pressing } from "../ui/widgets.js";

/** @type {Page} */
export async function page({ show, signal }, secret) {
  /** @type {Invitation} */
  const invitation = await load(`invitations/${secret}`, signal);
  if (invitation.ownGameId) return go(`game/${invitation.ownGameId}`, { replace: true });
  if (invitation.refusal) return show(errorNotice(invitation.refusal));
  const name = new GuestName();
  const maySignIn = session.applicationId && (!session.player || session.player.isGuest);

  async function accept() {
    await bePlayer({ name: name.typed, invitation: secret });
    await begin(`invitations/${secret}`, {}, { replace: true });
  }

  const form = h(
    "form",
    { class: "stack", onSubmit: pressing(accept) },
    name.field(),
    h("button", { class: "button primary large" }, _("Play")),
    maySignIn && discordButton(),
    !session.player && h("a", { class: "help", href: "privacy", target: "_blank" }, _("Privacy")),
  );
  show(notice(invitation.headline, h("p", {}, invitation.terms), form));
}
