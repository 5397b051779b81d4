// Links that a player hands on: to a game that waits for somebody, or to one that is over.
import { post } from "../core/api.js";
import { toast } from "../core/messages.js";
import { tabStorage } from "../core/storage.js";
import { _ } from "../core/text.js";
import { ask, linkBox } from "../ui/dialogs.js";
import { button } from "../ui/widgets.js";

/** The server keeps only a link's hash, so this tab remembers the link. @param {string} gameId */
export async function makeInvitation(gameId) {
  if (!tabStorage.get(`invitation.${gameId}`)) {
    tabStorage.set(`invitation.${gameId}`, (await post(`games/${gameId}/invite`)).link);
  }
}

/** The link, or a button that makes it. @param {string} gameId @param {() => void} redraw */
export function invitation(gameId, redraw) {
  const link = tabStorage.get(`invitation.${gameId}`);
  if (link) return linkBox(link, _("Send this link to a friend. They need no account, and they will see your name."));
  return button(_("Invite by link"), () => makeInvitation(gameId).then(redraw), { icon: "link" });
}

/** @param {string} gameId */
export function shareButton(gameId) {
  const share = async () => {
    const { link } = await post(`games/${gameId}/share`);
    const answer = await ask(
      _("Share a link"),
      linkBox(link, _("Whoever has this link can replay and review the game.")),
      [{ value: "stop", label: _("Stop sharing") }],
      _("Close"),
    );
    if (answer !== "stop") return;
    await post(`games/${gameId}/unshare`);
    toast(_("The link no longer opens this game."));
  };
  return button(_("Share a link"), share, { icon: "link" });
}
