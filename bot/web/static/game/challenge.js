// The screen of a duel that nobody has accepted yet.
import { report } from "../core/errors.js";
import { IS_ACTIVITY } from "../core/router.js";
import { session } from "../core/session.js";
import { _ } from "../core/text.js";
import { clock } from "../ui/clock.js";
import { header } from "../ui/frame.js";
import { h } from "../ui/view.js";
import { actions, button } from "../ui/widgets.js";
import { moveShipsButton, strangerButtons } from "./actions.js";
import { invitation, makeInvitation } from "./links.js";

export class Challenge {
  /** @param {Stage} stage @param {import("./actions.js").LiveGame} live */
  constructor(stage, live) {
    this.stage = stage;
    this.live = live;
    this.update();
    if (live.now.isOpenChallenge && !IS_ACTIVITY) makeInvitation(live.now.id).then(() => this.update(), report);
  }

  update() {
    const { live } = this;
    const game = live.now;
    const isInvited = game.actions.includes("accept");
    const card = h(
      "section",
      { class: "card notice" },
      h("p", { class: "lead" }, game.state),
      h("p", {}, game.summary),
      game.deadline !== null && clock(game.deadline),
      IS_ACTIVITY && game.isOpenChallenge && h("p", {}, _("Whoever here presses the same button joins you.")),
      game.actions.includes("invite") && session.mayBrowse && invitation(game.id, () => this.update()),
      actions(
        isInvited && button(_("Accept"), () => live.act(`${live.path}/accept`), { kind: "primary" }),
        !isInvited && moveShipsButton(game),
        button(isInvited ? _("Decline") : _("Withdraw"), () => live.act(`${live.path}/decline`)),
        strangerButtons(game),
      ),
    );
    this.stage.show(header(game.title, "", null, isInvited ? game.state : ""), card);
  }
}
