// The screen of a duel that nobody has accepted yet.

import { fill, html } from "../dom.js";
import { t } from "../text.js";
import { button, countdown, header } from "../widgets.js";

export class Challenge {
  /** @param {HTMLElement} root @param {import("./live-game.js").LiveGame} live */
  constructor(root, live) {
    this.root = root;
    this.live = live;
    this.update();
  }

  update() {
    const { game } = this.live;
    const invited = game.actions.includes("accept");
    const card = html(
      "section",
      { class: "card notice" },
      html("p", { class: "lead" }, game.state),
      game.secondsLeft !== null && countdown(game.secondsLeft),
      html(
        "div",
        { class: "actions" },
        invited && button(t("accept"), () => this.live.act("accept"), { kind: "primary" }),
        button(t(invited ? "decline" : "withdraw"), () => this.live.act("decline")),
      ),
    );
    fill(this.root, header(game.title, game.summary), card);
  }
}
