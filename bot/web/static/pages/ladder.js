// The bots, ranked, with the computer's levels among them.
import { load } from "../core/api.js";
import { mainHeader } from "../ui/frame.js";
import { pager, table } from "../ui/lists.js";
import { h } from "../ui/view.js";
import { linkButton } from "../ui/widgets.js";

/** @type {Page} */
export async function page({ show, signal, query }) {
  /** @type {Ladder} */
  const ladder = await load(`bots?${new URLSearchParams({ page: query.get("page") ?? "1" })}`, signal);
  const card = h(
    "section",
    { class: "card stack narrow" },
    h("p", {}, ladder.about),
    table(ladder.rows),
    pager(ladder, (number) => `bots?page=${number}`),
    ladder.smallPrint.map((line) => h("small", {}, line)),
    ladder.ownBots && linkButton(ladder.ownBots.label, ladder.ownBots.path, { icon: "sliders" }),
  );
  show(mainHeader("bots", ladder.title), card);
}
