// Turns taps on the opponent's grid into volleys: at once, or after aiming where cells are small or it is a salvo.
import { Board } from "../board/board.js";
import { cellName, isUntried } from "../board/cells.js";
import { announce, clearToast, toast } from "../core/messages.js";
import { tabStorage } from "../core/storage.js";
import { _ } from "../core/text.js";
import { icon } from "../ui/icons.js";
import { h } from "../ui/view.js";
import { ShotQueue } from "./shot-queue.js";

export class Targeting {
  /** @param {import("./actions.js").LiveGame} live @param {() => void} onChange */
  constructor(live, onChange) {
    this.live = live;
    this.onChange = onChange;
    this.board = new Board(live.now.rules, live.now.gridTitles[0], (cell) => this.#pick(cell));
    this.board.grid.setAttribute("aria-multiselectable", "true");
    this.board.onResize = onChange;
    this.shotQueue = new ShotQueue(live, onChange, (cells) => this.#aimAgain(cells));
  }

  paint() {
    const aim = this.#aim;
    this.board.element.classList.toggle("armed", this.live.now.yourTurn);
    this.board.flag("aimed", aim);
    this.board.flag("queued", this.shotQueue.queued);
    for (const [cell, element] of this.board.cells.entries()) {
      if (aim.includes(cell)) element.setAttribute("aria-selected", "true");
      else element.removeAttribute("aria-selected");
    }
  }

  fireButton() {
    const { result, isOwn } = this.live.now;
    if (result || !isOwn || (!this.#aimsFirst && !this.#aim.length)) return null;
    const look = { type: "button", class: "button primary fire", "aria-disabled": !this.#isReady };
    return h("button", { ...look, onClick: () => this.#fire() }, icon("target"), h("span", {}, this.#instruction()));
  }

  /** Aims at a hint's cells, where the player would have to aim anyway. @param {Cell[]} cells */
  suggest(cells) {
    if (this.#aimsFirst) this.#aim = cells;
    this.board.centre = cells[0];
    this.board.bringIntoSight(cells[0]);
  }

  /** @param {Cell[]} cells */
  #aimAgain(cells) {
    this.#aim = [...new Set([...this.#marked, ...cells])];
  }

  /** The aim, and after it any cells that came back and wait for a later volley. They outlast a reload. */
  get #marked() {
    const game = this.live.now;
    /** @type {Cell[]} */
    const aimed = tabStorage.get(`aim.${game.id}`) ?? [];
    return game.result ? [] : aimed.filter((cell) => isUntried(game.target, cell));
  }

  /** @returns {Cell[]} */
  get #aim() {
    return this.#marked.slice(0, this.live.now.volley);
  }

  set #aim(cells) {
    tabStorage.set(`aim.${this.live.now.id}`, cells.length ? cells : null);
  }

  get #aimsFirst() {
    return this.live.now.volley > 1 || this.board.hasSmallCells;
  }

  get #isReady() {
    return this.live.now.yourTurn && this.#aim.length === this.live.now.volley;
  }

  #instruction() {
    const { volley, rules } = this.live.now;
    const aim = this.#aim;
    // Translators: a button, such as "Fire the salvo (3 of 5 aimed)".
    if (volley > 1) return _("Fire the salvo ({aimed} of {shots} aimed)", { aimed: aim.length, shots: volley });
    return aim.length ? _("Fire at {cell}", { cell: cellName(rules, aim[0]) }) : _("Tap a cell to aim");
  }

  /** The grid never moves by itself, so a second tap lands where the first did. @param {Cell} cell */
  #pick(cell) {
    const game = this.live.now;
    if (game.result || !game.isOwn || !isUntried(game.target, cell) || this.shotQueue.queued.includes(cell)) return;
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
    this.board.centre = cell;
    this.onChange();
    announce(this.#instruction());
  }

  #fire() {
    if (!this.#isReady) return;
    const cells = this.#aim;
    this.#aim = this.#marked.slice(cells.length);
    this.shotQueue.fire(cells);
  }
}
