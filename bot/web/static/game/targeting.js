// Turns taps on the opponent's grid into volleys: at once, or after aiming where cells are small or it is a salvo.

import { Board } from "../board/board.js";
import { cellName, isUntried } from "../board/cells.js";
import { html } from "../dom.js";
import { announce, clearToast, toast } from "../messages.js";
import { t } from "../text.js";
import { icon } from "../widgets.js";
import { ShotQueue } from "./shot-queue.js";

const TOO_SMALL_TO_AIM_PX = 20;

export class Targeting {
  /** @type {Cell[]} */
  #aim = [];
  #hasZoomedByItself = false;

  /** @param {import("./live-game.js").LiveGame} live */
  constructor(live) {
    this.live = live;
    this.board = new Board(live.game.rules, t("targetGrid"), (cell) => this.#pick(cell));
    this.board.grid.ariaMultiSelectable = "true";
    this.shotQueue = new ShotQueue(live, () => this.draw());
    this.label = html("span");
    this.fireButton = html(
      "button",
      { type: "button", class: "button primary fire", click: () => this.#fire() },
      icon("target"),
      this.label,
    );
    new ResizeObserver(() => requestAnimationFrame(() => this.draw())).observe(this.board.sea);
  }

  draw() {
    const { game } = this.live;
    this.#aim = game.result ? [] : this.#aim.filter((cell) => isUntried(game.target, cell)).slice(0, game.volley);
    this.board.element.classList.toggle("armed", game.yourTurn);
    this.board.flag("aimed", this.#aim);
    for (const [cell, element] of this.board.cells.entries())
      element.ariaSelected = this.#aim.includes(cell) ? "true" : null;
    this.board.flag("queued", this.shotQueue.queued);
    this.fireButton.hidden = game.result !== null || (!this.#aimsFirst && !this.#aim.length);
    this.fireButton.setAttribute("aria-disabled", String(!this.#isReady));
    this.label.textContent = this.#instruction();
  }

  /** Aims at a hint's cells, where the player would have to aim anyway. @param {Cell[]} cells */
  suggest(cells) {
    if (this.#aimsFirst) this.#aim = [...cells];
    this.board.bringIntoSight(cells[0]);
    this.draw();
  }

  get #aimsFirst() {
    return this.live.game.volley > 1 || this.board.hasSmallCells;
  }

  get #isReady() {
    return this.live.game.yourTurn && this.#aim.length === this.live.game.volley;
  }

  #instruction() {
    const { game } = this.live;
    if (game.volley > 1) return t("fireSalvo", { aimed: this.#aim.length, shots: game.volley });
    return this.#aim.length ? t("fireAt", { cell: cellName(game.rules, this.#aim[0]) }) : t("tapToAim");
  }

  /** @param {Cell} cell */
  #pick(cell) {
    const { game } = this.live;
    if (game.result || !isUntried(game.target, cell) || this.shotQueue.queued.includes(cell)) return;
    if (!game.yourTurn) return toast(game.state);
    clearToast();
    const isAimed = this.#aim.includes(cell);
    if (game.volley === 1) {
      this.#aim = [cell];
      if (isAimed || !this.#aimsFirst) return this.#fire();
    } else if (isAimed) {
      this.#aim = this.#aim.filter((aimed) => aimed !== cell);
    } else {
      this.#aim = [...this.#aim.slice(0, game.volley - 1), cell];
    }
    this.#zoomInOnce(cell);
    this.draw();
    announce(this.#instruction());
  }

  /** @param {Cell} cell */
  #zoomInOnce(cell) {
    if (this.#hasZoomedByItself || this.board.cellPx >= TOO_SMALL_TO_AIM_PX) return;
    this.#hasZoomedByItself = true;
    this.board.centre = cell;
    this.board.toggleZoom();
  }

  #fire() {
    if (!this.#isReady) return;
    const cells = this.#aim;
    this.#aim = [];
    this.shotQueue.fire(cells);
  }
}
