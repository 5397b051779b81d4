// The lobby's games and the parties that are being played.
import { load } from "../core/api.js";
import { poll } from "../core/live.js";
import { _ } from "../core/text.js";
import { findOpponent } from "../game/beginning.js";
import { mainHeader } from "../ui/frame.js";
import { gameList, haveMoved } from "../ui/lists.js";
import { h, settle } from "../ui/view.js";
import { button } from "../ui/widgets.js";

const REFRESH_MS = 5000;

/** @type {Page} */
export async function page({ show, signal }) {
  /** @type {Card[]} */
  let shown = [];

  /** @param {{ games: Card[] }} latest */
  function draw({ games }) {
    if (haveMoved(shown, games)) settle();
    shown = games;
    const find = button(_("Find an opponent"), findOpponent, { icon: "target", kind: "primary" });
    const nobody = h("section", { class: "card stack" }, h("p", {}, _("Nobody is playing in public right now.")), find);
    show(mainHeader("watch", _("Watch")), h("div", { class: "narrow" }, games.length ? gameList(games) : nobody));
  }

  draw(await load("watch", signal));
  poll("watch", REFRESH_MS, signal, draw);
}
