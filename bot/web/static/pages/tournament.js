// A tournament's standing, joining it, and the way to the player's next game.
import { load, post } from "../core/api.js";
import { poll } from "../core/live.js";
import { _ } from "../core/text.js";
import { begin } from "../game/beginning.js";
import { turnBadge } from "../ui/clock.js";
import { confirmed } from "../ui/dialogs.js";
import { header } from "../ui/frame.js";
import { pager, table } from "../ui/lists.js";
import { h, settle } from "../ui/view.js";
import { actions, button } from "../ui/widgets.js";

const REFRESH_MS = 10_000;

/** @type {Page} */
export async function page({ show, signal, query }, id) {
  const source = `tournaments/${id}?page=${Number(query.get("page"))}`;
  let offered = "";

  const play = () => begin(`tournaments/${id}/play`);

  /** @param {string} action */
  const change = async (action) => draw(await post(`tournaments/${id}/${action}`));

  /** @param {Tournament} tournament */
  async function quit({ title }) {
    const question = _("Leave {tournament}? You cannot come back into it.", { tournament: title });
    if (await confirmed(_("Leave the tournament"), question, _("Leave"))) await change("quit");
  }

  /** @param {Tournament} tournament */
  function draw(tournament) {
    const allowed = tournament.actions;
    if (offered !== allowed.join()) settle(); // Leave takes the place of Join.
    offered = allowed.join();
    const summary = h(
      "section",
      { class: "card stack" },
      h("p", {}, tournament.about),
      tournament.state && turnBadge({ ...tournament, yourTurn: false }),
      tournament.progress.map((line) => h("p", { class: "call" }, line)),
      actions(
        allowed.includes("play") && button(tournament.playLabel, play, { kind: "primary" }),
        allowed.includes("join") && button(_("Join"), () => change("join"), { kind: "primary" }),
        allowed.includes("leave") && button(_("Leave"), () => change("leave")),
        allowed.includes("quit") && button(_("Leave the tournament"), () => quit(tournament)),
      ),
    );
    const parts = tournament.parts.map(({ title, rows, legend }) =>
      h("section", { class: "card" }, h("h2", {}, title), table(rows), legend && h("small", {}, legend)),
    );
    const pages = pager(tournament, (number) => `tournament/${id}?page=${number}`);
    show(header(tournament.title, tournament.terms), h("div", { class: "narrow" }, summary, parts, pages));
  }

  draw(await load(source, signal));
  poll(source, REFRESH_MS, signal, draw);
}
