// A player's ratings, record, achievements and finished games.
import { get, load } from "../core/api.js";
import { report } from "../core/errors.js";
import { rename } from "../core/router.js";
import { _ } from "../core/text.js";
import { challengeAgain } from "../game/beginning.js";
import { choice } from "../ui/forms.js";
import { mainHeader } from "../ui/frame.js";
import { icon } from "../ui/icons.js";
import { pastList, table } from "../ui/lists.js";
import { h, settle } from "../ui/view.js";
import { actions, button, figureList, paragraphs } from "../ui/widgets.js";

/** @type {Page} */
export async function page({ show, signal, query }, handle) {
  const [path, source] = handle ? [`profile/${handle}`, `profiles/${handle}`] : ["profile", "profiles/me"];
  let sort = query.get("sort") ?? "all";
  /** @param {string} wanted @param {number | string} number */
  const pageOf = (wanted, number) => new URLSearchParams({ sort: wanted, page: String(number) });
  /** @type {[Profile, GameHistory]} */
  let [profile, history] = await Promise.all([
    load(source, signal),
    load(`${source}/games?${pageOf(sort, query.get("page") ?? 1)}`, signal),
  ]);
  /** @type {Insight[] | null} */
  let insights = null;

  /** @param {string} wanted @param {number} number */
  async function turnTo(wanted, number) {
    history = await get(`${source}/games?${pageOf(wanted, number)}`);
    sort = wanted;
    if (!signal.aborted) rename(`${path}?${pageOf(sort, number)}`);
    settle();
    draw();
  }

  async function showInsights() {
    ({ insights } = await get("insights"));
    draw();
  }

  function draw() {
    const games = card(
      _("Finished games"),
      choice(_("Show"), history.sorts, sort, (wanted) => turnTo(wanted, 1).catch(report), "levels slim"),
      history.games.length ? pastList(history.games) : h("p", {}, _("No finished games yet.")),
      actions(
        history.page > 1 && button(_("Previous"), () => turnTo(sort, history.page - 1)),
        history.hasMore && button(_("Next"), () => turnTo(sort, history.page + 1)),
      ),
    );
    const placings = profile.placings.length > 0 && card(_("Tournaments"), table(profile.placings));
    const record = card(_("Record"), figureList(profile.record));
    const first = [challengeButton(profile), profile.ratings.map(ratingCard), record, placings, games];
    const second = [
      profile.byOpponent.length > 0 && card(_("By opponent"), figureList(profile.byOpponent, "facts")),
      insights?.map(({ title, lines }) => card(title, paragraphs(lines))),
      !handle && !insights && button(_("Insights"), showInsights, { icon: "chart" }),
      card(profile.achievementsTitle, achievementList(profile.achievements)),
    ];
    show(
      mainHeader(path, profile.name, profile.note),
      h("div", { class: "home" }, h("div", { class: "column" }, ...first), h("div", { class: "column" }, ...second)),
    );
  }

  draw();
}

/** @param {string} title @param {View[]} content */
function card(title, ...content) {
  return h("section", { class: "card stack" }, h("h2", {}, title), ...content);
}

/** @param {Profile} profile */
function challengeButton({ challengeFrom }) {
  const look = /** @type {const} */ ({ icon: "rotate", kind: "primary" });
  return challengeFrom && button(_("Challenge"), () => challengeAgain(challengeFrom), look);
}

/** @param {Rating} rating */
function ratingCard({ label, value, graph }) {
  const [lowest, highest] = [Math.min(...graph), Math.max(...graph)];
  const points = graph.map((rating, index) => `${index},${highest - rating}`).join(" ");
  const description = _("From {first} to {last}", { first: graph[0], last: graph[graph.length - 1] });
  const frame = { viewBox: `0 0 ${graph.length - 1} ${highest - lowest || 1}`, preserveAspectRatio: "none" };
  const line = h("svg", { ...frame, role: "img", "aria-label": description }, h("polyline", { points }));
  const scale = h("div", { class: "scale", "aria-hidden": "true" }, h("span", {}, highest), h("span", {}, lowest));
  return card(
    label,
    h("p", { class: "rating" }, value),
    graph.length > 1 && h("div", { class: "chart graph" }, scale, line),
  );
}

/** @param {Achievement[]} achievements */
function achievementList(achievements) {
  const earned = h("span", { role: "img", "aria-label": _("Earned") }, icon("check"));
  const entries = achievements.map(({ text, isEarned }) =>
    h("li", { class: isEarned ? "earned" : "" }, isEarned && earned, text),
  );
  return h("ul", { class: "achievements" }, entries);
}
