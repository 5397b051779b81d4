// Leaving a party.
import { post } from "../core/api.js";
import { go } from "../core/router.js";
import { _ } from "../core/text.js";
import { confirmed } from "../ui/dialogs.js";
import { button } from "../ui/widgets.js";

/** @param {Party} party */
export function leaveButton({ id, status, actions, evening }) {
  const leave = async () => {
    const cost = _("You cannot come back, and your ships stay in the sea.");
    if (status === "live" && !(await confirmed(_("Leave this party?"), cost, _("Leave")))) return;
    await post(`parties/${id}/leave`);
    go("");
  };
  return actions.includes("leave") && button(evening.score ? _("Sit out") : _("Leave"), leave);
}
