// The screen of a game under way, or over: the grid to fire at, what just happened, and the player's own grid.

import { post } from "../api.js";
import { Board } from "../board/board.js";
import { isSunk } from "../board/cells.js";
import { heatLegend } from "../board/heat.js";
import { fleetList } from "../board/ships.js";
import { fill, html } from "../dom.js";
import { announce } from "../messages.js";
import { t } from "../text.js";
import { button, header, icon } from "../widgets.js";
import { playAgainButton, resignButton, turnBadge } from "./actions.js";
import { fairnessNote } from "./fairness.js";
import { showShots } from "./feedback.js";
import { Targeting } from "./targeting.js";

const ANSWER_DELAY_MS = 220; // The computer's shot lands a moment after the player's.
const WIDEST_BESIDE_BUTTONS = 12; // On a phone, a wider grid of one's own gets a line to itself.

export class Battle {
  /** @type {{ stamp: string, advice: Advice } | null} */
  #hint = null;

  /** @param {HTMLElement} root @param {import("./live-game.js").LiveGame} live */
  constructor(root, live) {
    const { game } = live;
    this.live = live;
    this.targeting = new Targeting(live);
    this.target = side("target", t("targetGrid"), this.targeting.board);
    this.own = game.own && side("own", t("ownGrid"), new Board(game.rules, t("ownGrid")));
    this.badge = html("div", { class: "turn" });
    this.result = html("div", { class: "outcome" });
    this.news = html("div", { class: "news" });
    /** @type {Record<string, HTMLElement>} */
    this.buttons = {
      place: html("a", { class: "button", href: `#/game/${game.id}/place` }, icon("move"), t("moveShips")),
      hint: button(t("hint"), () => this.#takeHint(), { icon: "hint" }),
      resign: resignButton(live),
    };
    const actions = html("div", { class: "actions" }, ...Object.values(this.buttons));
    this.target.element.append(this.targeting.fireButton);
    const parts = [this.target.element, this.result, this.news, this.own?.element, actions];
    this.element = html("div", { class: game.rules.cols > WIDEST_BESIDE_BUTTONS ? "battle wide" : "battle" }, ...parts);
    fill(root, header(game.title, game.summary, this.badge), this.element);
    this.#draw();
    this.targeting.shotQueue.resume();
  }

  /** @param {Game} before */
  update(before) {
    const { game } = this.live;
    this.#draw();
    showShots(this.target.board, before.target, game.target, 0);
    if (this.own && before.own && game.own) showShots(this.own.board, before.own, game.own, ANSWER_DELAY_MS);
    if (game.stamp === before.stamp && game.state === before.state) return;
    const ending = game.result ? [game.result.headline, ...game.result.lines] : [game.state];
    announce([...game.news.map(({ text }) => text), ...ending].join(" "));
    if (game.result && !before.result) {
      this.result.querySelector("h2")?.focus({ preventScroll: true });
      this.result.scrollIntoView({ block: "nearest" });
    }
  }

  #draw() {
    const { game } = this.live;
    const advice = this.#hint?.stamp === game.stamp && !game.result ? this.#hint.advice : null;
    this.target.draw(game.target, advice?.chances);
    this.target.board.flag("best", advice?.cells ?? []);
    if (game.own) this.own?.draw(game.own);
    this.targeting.draw();
    fill(this.badge, !game.result && turnBadge(game));
    if (!this.result.hasChildNodes()) fill(this.result, resultCard(game));
    this.element.classList.toggle("waiting", !game.result && !game.yourTurn);
    this.element.classList.toggle("over", game.result !== null);
    if (advice) fill(this.news, ...advice.lines.map((line) => html("p", {}, line)), heatLegend());
    else fill(this.news, ...game.news.map(newsLine));
    for (const [action, element] of Object.entries(this.buttons)) element.hidden = !game.actions.includes(action);
  }

  async #takeHint() {
    const { id, stamp } = this.live.game;
    /** @type {Advice} */
    const advice = await post(`games/${id}/hint`);
    this.#hint = { stamp, advice };
    if (stamp === this.live.game.stamp) this.targeting.suggest(advice.cells);
    this.#draw();
    announce(advice.lines.join(" "));
  }
}

/** A grid with its title and its fleet. @param {string} name @param {string} title @param {Board} board */
function side(name, title, board) {
  const { rules } = board;
  const afloat = html("span", { class: "afloat" });
  const fleet = html("div", { class: "fleet-place" });
  const heading = html("div", { class: "heading" }, html("h2", {}, title), afloat, board.zoomButton);
  return {
    board,
    element: html("section", { class: `side ${name}` }, heading, board.element, fleet),
    /** @param {BoardState} boardState @param {number[]} [chances] */
    draw(boardState, chances) {
      board.draw(boardState, chances);
      const count = rules.ships.filter((_, ship) => !isSunk(rules, boardState, ship)).length;
      afloat.textContent = t("afloat", { afloat: count, ships: rules.ships.length });
      fill(fleet, fleetList(rules, boardState));
    },
  };
}

/** @param {News} news */
function newsLine({ kind, incoming, text }) {
  return html("p", { class: `told ${kind} ${incoming ? "incoming" : ""}` }, text);
}

/** @param {Game} game */
function resultCard(game) {
  if (!game.result) return null;
  const { won, headline, lines } = game.result;
  const review = html("a", { class: "button", href: `#/review/${game.id}` }, icon("chart"), t("review"));
  return html(
    "section",
    { class: won ? "card result won" : "card result" },
    html("h2", { tabindex: -1 }, headline),
    ...lines.map((line) => html("p", {}, line)),
    html("div", { class: "actions" }, playAgainButton(game), game.actions.includes("review") && review),
    fairnessNote(game),
  );
}
