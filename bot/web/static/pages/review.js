// Steps through a finished game, with each position's heat map and the skill chart.

import { get, withRetry } from "../api.js";
import { Board } from "../board/board.js";
import { cellName } from "../board/cells.js";
import { heatLegend } from "../board/heat.js";
import { clamp, fill, html } from "../dom.js";
import { playAgainButton } from "../game/actions.js";
import { fairnessNote } from "../game/fairness.js";
import { announce } from "../messages.js";
import { skillChart } from "../review/chart.js";
import { HeatMaps } from "../review/heat-maps.js";
import { percent, t } from "../text.js";
import { button, figureList, header, icon } from "../widgets.js";

/** @type {Page} */
export async function reviewPage(root, signal, id) {
  /** @type {Review} */
  const { game, figures, shots, costliest } = await withRetry(() => get(`games/${id}/review`), signal);
  const { rules } = game;
  let current = 0;

  const board = new Board(rules, t("targetGrid"));
  const heatMaps = new HeatMaps(id, signal, draw);
  const chart = skillChart(shots, goTo);
  const title = html("h2");
  const comment = html("div", { class: "news" });
  const slider = html("input", { type: "range", min: 0, max: shots.length - 1, "aria-label": t("review") });
  slider.addEventListener("input", () => goTo(slider.valueAsNumber));

  /** @param {number} index */
  function goTo(index) {
    current = clamp(index, 0, shots.length - 1);
    draw();
    announce(`${title.textContent}. ${verdicts(rules, shots[current]).join(" ")}`);
  }

  function draw() {
    const shot = shots[current];
    board.draw(boardBefore(rules, shots, shot), heatMaps.before(shot.volley));
    board.flag("best", [shot.bestCell]);
    title.textContent = t("shotNumber", { number: current + 1, shots: shots.length });
    const [played, better] = verdicts(rules, shot);
    fill(
      comment,
      html("p", { class: `told ${shot.ship === null ? "miss" : "hit"}` }, played),
      html("p", { class: "told best" }, better),
    );
    slider.value = String(current);
    slider.setAttribute("aria-valuetext", title.textContent);
    chart.pointAt(current);
    board.bringIntoSight(shot.cell);
  }

  /** @param {"back" | "forward"} direction @param {string} label @param {number} step */
  const stepper = (direction, label, step) =>
    html(
      "button",
      { type: "button", class: "round", "aria-label": label, click: () => goTo(current + step) },
      icon(direction),
    );
  const mistakes = costliest.map((index) =>
    button(
      `${index + 1}. ${cellName(rules, shots[index].cell)}`,
      () => {
        goTo(index);
        scrollTo(0, 0);
      },
      { kind: "slim" },
    ),
  );
  const sea = html(
    "section",
    { class: "side" },
    html("div", { class: "heading" }, title, board.zoomButton),
    board.element,
    heatLegend(),
    html("div", { class: "stepper" }, stepper("back", t("previous"), -1), slider, stepper("forward", t("next"), 1)),
  );
  const summary = html(
    "section",
    { class: "card summary" },
    figureList(figures),
    chart.element,
    mistakes.length > 0 && html("div", { class: "mistakes" }, html("h3", {}, t("costliest")), ...mistakes),
  );
  const panel = html("div", { class: "panel" }, comment, summary, playAgainButton(game), fairnessNote(game));
  fill(
    root,
    header(t("review"), `${game.title} · ${game.summary}`),
    html("div", { class: "split review" }, sea, panel),
  );
  draw();

  /** @param {KeyboardEvent} event */
  const onKey = (event) => {
    const step = { ArrowLeft: -1, ArrowRight: 1 }[event.key];
    if (step && !event.defaultPrevented && !event.altKey && event.target !== slider) goTo(current + step);
  };
  addEventListener("keydown", onKey, { signal });
}

/** What the player knew when they chose `shot`. @param {Rules} rules @param {ReviewedShot[]} shots @param {ReviewedShot} shot */
function boardBefore(rules, shots, shot) {
  const earlier = shots.filter(({ volley }) => volley < shot.volley);
  /** @param {number | null} ship */
  const cellsOn = (ship) =>
    earlier
      .filter((fired) => fired.ship === ship)
      .map(({ cell }) => cell)
      .sort((a, b) => a - b);
  return {
    hits: rules.ships.map((_, ship) => cellsOn(ship)),
    misses: cellsOn(null),
    cleared: [],
    ships: [],
    latest: [shot.cell],
  };
}

/** @param {Rules} rules @param {ReviewedShot} shot */
function verdicts(rules, shot) {
  const played = { cell: cellName(rules, shot.cell), chance: percent(shot.chance) };
  const best = { cell: cellName(rules, shot.bestCell), chance: percent(shot.bestChance) };
  return [
    t(shot.ship === null ? "youMissed" : "youHit", played),
    shot.bestCell === shot.cell ? t("noneBetter") : t("better", best),
  ];
}
