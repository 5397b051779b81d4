// The host's tables, and those of the player's server.
import { load } from "../core/api.js";
import { _ } from "../core/text.js";
import { mainHeader } from "../ui/frame.js";
import { filters, pager, table } from "../ui/lists.js";
import { h } from "../ui/view.js";
import { linkButton } from "../ui/widgets.js";

/** @type {Page} */
export async function page({ show, signal, query }) {
  const wanted = new URLSearchParams({ table: query.get("table") ?? "rating", page: query.get("page") ?? "1" });
  /** @type {Leaderboard} */
  const board = await load(`leaderboard?${wanted}`, signal);
  const card = h(
    "section",
    { class: "card stack narrow" },
    filters(board.tables, board.table, (name) => `leaderboard?table=${name}`),
    board.rows.length
      ? table(board.own ? [...board.rows, board.own] : board.rows)
      : h("p", {}, _("Nobody is on this leaderboard yet.")),
    pager(board, (number) => `leaderboard?table=${board.table}&page=${number}`),
    h("small", {}, board.smallPrint),
  );
  const ladder = linkButton(_("Bots"), "bots", { icon: "trophy", kind: "slim" });
  show(mainHeader("leaderboard", _("Leaderboard"), "", ladder), card);
}
