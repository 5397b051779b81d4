// A rated puzzle: one position, one try, and then the reason.

import { post, withRetry } from "../api.js";
import { Board } from "../board/board.js";
import { isUntried } from "../board/cells.js";
import { heatLegend } from "../board/heat.js";
import { fleetList } from "../board/ships.js";
import { fill, html } from "../dom.js";
import { t } from "../text.js";
import { button, header, whileBusy } from "../widgets.js";

/** @type {Page} */
export async function puzzlePage(root, signal) {
  /** @type {Puzzle} */
  const puzzle = await withRetry(() => post("puzzles"), signal);
  const { rules, target } = puzzle;
  const board = new Board(rules, t("targetGrid"), (cell) => {
    if (isUntried(target, cell)) whileBusy(board.grid, () => answer(cell));
  });
  const below = html("div", { class: "fleet-place" }, fleetList(rules, target));
  const panel = html(
    "div",
    { class: "panel" },
    html("div", { class: "news" }, ...puzzle.clues.map((clue) => html("p", {}, clue))),
    button(t("giveUp"), () => answer(null), { icon: "flag" }),
  );

  /** @param {Cell | null} cell */
  async function answer(cell) {
    board.flag("queued", cell === null ? [] : [cell]);
    /** @type {Verdict} */
    const verdict = await withRetry(() => post(`puzzles/${puzzle.id}/answer`, { cell }), signal).finally(() =>
      board.flag("queued", []),
    );
    board.pick = undefined;
    board.element.classList.remove("armed");
    board.draw({ ...target, latest: verdict.cell === null ? [] : [verdict.cell] }, verdict.chances);
    board.flag("best", verdict.best);
    root.querySelector(".titles p")?.classList.add("outdated");
    fill(below, heatLegend());
    fill(panel, verdictCard(verdict, next));
    panel.querySelector("h2")?.focus();
  }

  async function next() {
    await puzzlePage(root, signal);
    root.querySelector("h1")?.focus();
  }

  board.draw(target);
  board.element.classList.add("armed");
  const sea = html("section", { class: "side" }, html("h2", {}, puzzle.question), board.element, below);
  fill(root, header(puzzle.title, puzzle.summary), html("div", { class: "split puzzle" }, sea, panel));
}

/** @param {Verdict} verdict @param {() => unknown} next */
function verdictCard(verdict, next) {
  return html(
    "section",
    { class: verdict.solved ? "card result won" : "card result" },
    html("h2", { tabindex: -1 }, verdict.headline),
    ...verdict.lines.map((line) => html("p", {}, line)),
    html("div", { class: "actions" }, button(t("next"), next, { icon: "forward", kind: "primary" })),
  );
}
