// Blocking or reporting somebody after a party.
import { _ } from "../core/text.js";
import { block } from "../game/actions.js";
import { ask } from "../ui/dialogs.js";
import { button } from "../ui/widgets.js";

/** @param {Party} party */
export function blockButton({ id, players, blockable, actions }) {
  const choose = async () => {
    const people = blockable.map((seat) => ({ value: String(seat), label: players[seat].name }));
    const answer = await ask(_("Block or report"), _("Whom do you want to block or report?"), people);
    if (!answer) return;
    const seat = Number(answer);
    await block(`parties/${id}/block`, { seat }, players[seat].name);
  };
  return actions.includes("report") && button(_("Block or report"), choose, { kind: "slim" });
}
