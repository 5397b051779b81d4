// Lists of games and of players.
import { range } from "../core/dom.js";
import { _ } from "../core/text.js";
import { challengeAgain } from "../game/beginning.js";
import { turnBadge } from "./clock.js";
import { icon } from "./icons.js";
import { h } from "./view.js";
import { button, linkButton, pressing } from "./widgets.js";

/** @param {Card[]} games */
export function gameList(games) {
  const entries = games.map((game) => {
    const words = h(
      "span",
      { class: "words" },
      h("strong", {}, game.title),
      h("small", {}, game.summary),
      turnBadge(game),
    );
    const link = h("a", { class: "card entry", href: `game/${game.id}` }, thumbnail(game), words, icon("forward"));
    return h("li", { key: game.id }, link);
  });
  return h("ul", { class: "cards" }, entries);
}

/** Races and leagues. @param {WaitingBoards[]} events @param {(id: string) => unknown} play */
export function boardsList(events, play) {
  const entries = events.map(({ id, title, state, deadline }) => {
    const badge = turnBadge({ state, deadline, yourTurn: true });
    const words = h("span", { class: "words" }, h("strong", {}, title), badge);
    const entry = { type: "button", class: "card entry", onClick: pressing(() => play(id)) };
    return h("li", { key: id }, h("button", entry, icon("trophy"), words, icon("forward")));
  });
  return h("ul", { class: "cards" }, entries);
}

/** Duels that ended while the player was away. @param {Card[]} games */
export function endingList(games) {
  const entries = games.map((game) => {
    const words = h("span", { class: "words" }, h("strong", {}, game.title), h("span", {}, game.state));
    const link = h("a", { class: "card entry", href: `game/${game.id}` }, thumbnail(game), words, icon("forward"));
    return h("li", { key: game.id }, link);
  });
  return h("ul", { class: "cards" }, entries);
}

/** Whether a finger on its way to an entry could now meet another. @param {{ id: string }[]} before @param {{ id: string }[]} after */
export function haveMoved(before, after) {
  return before.map(({ id }) => id).join() !== after.map(({ id }) => id).join();
}

/** @param {PastGame[]} games */
export function pastList(games) {
  const entries = games.map(({ path, title, rules, result, won, date, challengeFrom }) => {
    const words = h("span", { class: "words" }, title, rules && h("small", {}, rules), h("small", {}, date));
    return h(
      "li",
      { key: path },
      h("a", { href: path }, words, h("span", { class: won ? "badge won" : "badge" }, result)),
      challengeFrom && button(_("Challenge"), () => challengeAgain(challengeFrom), { icon: "rotate", kind: "slim" }),
    );
  });
  return h("ul", { class: "rows past" }, entries);
}

/** @param {TableRow[]} rows */
export function table(rows) {
  const entries = rows.map(({ place, name, detail, path, isOwn }) => {
    const cells = [
      place && h("b", {}, place),
      h("span", { class: "words" }, h("bdi", {}, name), h("small", {}, detail)),
    ];
    return h(
      "li",
      { class: isOwn ? "own-row" : "" },
      h(path ? "a" : "div", { href: path }, cells, path && icon("forward")),
    );
  });
  return h("ul", { class: "rows" }, entries);
}

/**
 * @param {{ page: number, hasMore: boolean, previousLabel?: string | null, nextLabel?: string | null }} shown
 * @param {(page: number) => string} pathOf
 */
export function pager({ page, hasMore, previousLabel, nextLabel }, pathOf) {
  const previous = page > 1 && linkButton(previousLabel ?? _("Previous"), pathOf(page - 1));
  const next = hasMore && linkButton(nextLabel ?? _("Next"), pathOf(page + 1));
  return h("div", { class: "actions" }, previous, next);
}

/** @param {Choice[]} choices @param {string} chosen @param {(value: string) => string} pathOf */
export function filters(choices, chosen, pathOf) {
  const links = choices.map(({ value, label }) =>
    h("a", { class: "button slim", href: pathOf(value), "aria-current": value === chosen }, label),
  );
  return h("div", { class: "filters" }, links);
}

/** @param {Card} game */
function thumbnail({ rows, cols, hits, misses }) {
  /** @param {Cell[]} cells */
  const dots = (cells) => cells.map((cell) => `M${(cell % cols) + 0.5} ${Math.floor(cell / cols) + 0.5}h0`).join("");
  const lines = [
    ...range(rows + 1).map((row) => `M0 ${row}H${cols}`),
    ...range(cols + 1).map((col) => `M${col} 0V${rows}`),
  ];
  return h(
    "svg",
    { class: "thumbnail", viewBox: `-.5 -.5 ${cols + 1} ${rows + 1}`, "aria-hidden": "true" },
    h("path", { class: "lines", d: lines.join("") }),
    h("path", { class: "misses", d: dots(misses) }),
    h("path", { class: "hits", d: dots(hits) }),
  );
}
