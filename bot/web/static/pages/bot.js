// One bot: its place, its results and its versions.
import { spreadChart } from "../bots/spread.js";
import { load, post } from "../core/api.js";
import { _ } from "../core/text.js";
import { begin } from "../game/beginning.js";
import { confirmed } from "../ui/dialogs.js";
import { mainHeader } from "../ui/frame.js";
import { table } from "../ui/lists.js";
import { h } from "../ui/view.js";
import { button, figureList, linkButton } from "../ui/widgets.js";

/** @type {Page} */
export async function page({ show, signal }, handle) {
  const path = `bots/${handle}`;
  /** @type {Bot} */
  let bot = await load(path, signal);

  /** @param {Question} question */
  async function startAfresh({ title, detail, label }) {
    if (!(await confirmed(title, detail, label))) return;
    bot = await post(`${path}/fresh-start`);
    draw();
  }

  function draw() {
    const { freshStart } = bot;
    const standing = card(
      figureList(bot.figures, "figures fields"),
      bot.progress && h("p", {}, bot.progress),
      bot.canBePlayed && button(_("Play"), () => begin(`${path}/play`), { icon: "target", kind: "primary large" }),
    );
    const results = bot.spread && card(spreadChart(bot.spread), bot.games.length > 0 && table(bot.games));
    const versions = card(
      h("h2", {}, bot.versionsTitle),
      table(bot.versions),
      freshStart && button(freshStart.label, () => startAfresh(freshStart), { icon: "rotate" }),
      h("small", {}, bot.smallPrint),
    );
    const ladder = linkButton(_("Bots"), "bots", { icon: "trophy", kind: "slim" });
    show(mainHeader(path, bot.name, bot.note, ladder), h("div", { class: "narrow" }, standing, results, versions));
  }

  draw();
}

/** @param {View[]} content */
function card(...content) {
  return h("section", { class: "card stack" }, ...content);
}
