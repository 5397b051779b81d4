// Asks a guest who has opened another guest's link whether the two are one person.
import { go } from "../core/router.js";
import { joinGuests, session, waitingLink } from "../core/session.js";
import { _ } from "../core/text.js";
import { errorNotice, notice } from "../ui/notices.js";
import { actions, button, linkButton, paragraphs } from "../ui/widgets.js";

/** @type {Page} */
export async function page({ show }) {
  if (!waitingLink) return show(errorNotice(_("Open your private link again.")));
  const { secret, name } = waitingLink;
  const join = async () => {
    await joinGuests(secret);
    go("", { replace: true });
  };
  const lines = [
    _("This browser has games of its own. If you go on, you keep both sets, under that name."),
    _("Go on only if you made this link yourself. Whoever made it gets your games too."),
  ];
  const stay = linkButton(_("Continue as {name}", { name: session.player?.name ?? "" }), "./");
  const answers = actions(button(_("Yes, keep both"), join, { kind: "primary" }), stay);
  show(notice(_("Are you {name} too?", { name }), paragraphs(lines), answers));
}
