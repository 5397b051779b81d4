// The screen of a party that has yet to start.
import { report } from "../core/errors.js";
import { IS_ACTIVITY } from "../core/router.js";
import { session } from "../core/session.js";
import { _ } from "../core/text.js";
import { invitation, makeInvitation } from "../game/links.js";
import { turnBadge } from "../ui/clock.js";
import { header } from "../ui/frame.js";
import { h, settle } from "../ui/view.js";
import { actions, button } from "../ui/widgets.js";
import { eveningLines, removeButton } from "./evening.js";
import { leaveButton } from "./leaving.js";
import { playerList } from "./players.js";

export class Gathering {
  /** @param {Stage} stage @param {import("../core/live.js").Live<Party>} live */
  constructor(stage, live) {
    this.stage = stage;
    this.live = live;
    this.#draw();
    if (this.#mayInvite && !IS_ACTIVITY) makeInvitation(live.now.id).then(() => this.#drawMoved(), report);
  }

  /** @param {Party} before */
  update(before) {
    if (before.actions.includes("invite") !== this.live.now.actions.includes("invite")) settle();
    this.#draw();
  }

  get #mayInvite() {
    return this.live.now.actions.includes("invite") && session.mayBrowse && session.access !== "local";
  }

  #drawMoved() {
    settle();
    this.#draw();
  }

  /** The list that grows comes last, so that no button moves under a finger. */
  #draw() {
    const party = this.live.now;
    /** @param {string} action @param {string} label */
    const move = (action, label, kind = "") =>
      button(label, () => this.live.act(`parties/${party.id}/${action.replace("_", "-")}`), {
        kind,
        disabled: !party.actions.includes(action),
      });
    const isHost = party.actions.some((action) => action.endsWith("_computer"));
    const mayStart = isHost || !party.evening.startsByItself;
    const controls = h(
      "section",
      { class: "card stack" },
      turnBadge(party),
      !party.evening.score && h("p", {}, party.howTo),
      party.evening.startsByItself && h("p", {}, _("It starts by itself when this time is up.")),
      IS_ACTIVITY && h("p", {}, _("Whoever here presses the same button joins you.")),
      IS_ACTIVITY && party.actions.includes("invite") && button(_("Invite friends"), inviteFriends, { icon: "people" }),
      this.#mayInvite && invitation(party.id, () => this.#drawMoved()),
      isHost && actions(move("add_computer", _("Add a computer")), move("remove_computer", _("Remove a computer"))),
      !isHost &&
        !party.evening.startsByItself &&
        h("p", { class: "help" }, _("The host starts the party when everybody is here.")),
      party.seat !== null &&
        actions(mayStart && move("start", _("Start"), isHost ? "primary" : ""), leaveButton(party)),
    );
    this.stage.show(
      header(party.title, ""),
      h("div", { class: "narrow" }, controls, eveningLines(party), playerList(party), removeButton(this.live)),
    );
  }
}

async function inviteFriends() {
  const { openInviteDialog } = await import("../core/activity.js");
  await openInviteDialog();
}
