// An empty sea with labelled edges, which fits its place or is zoomed in and scrolls.

import { html, range, setVariables } from "../core/dom.js";
import { rowLetter } from "./cells.js";

const STANDARD_SIDE = 10;
const SMALLEST_TO_TAP_PX = 30;

export class Grid {
  /** @param {Rules} rules */
  constructor(rules) {
    this.rules = rules;
    this.cells = range(rules.rows * rules.cols).map(() => html("div", { class: "cell" }));
    this.rows = range(rules.rows).map((row) =>
      html("div", { class: "row" }, ...this.cells.slice(row * rules.cols, (row + 1) * rules.cols)),
    );
    this.grid = html("div", { class: "grid" }, ...this.rows);
    this.ships = html("div", { class: "layer" });
    this.sea = html("div", { class: "sea" }, this.grid, this.ships);
    this.colLabels = range(rules.cols).map((col) => html("span", {}, String(col + rules.origin)));
    this.rowLabels = range(rules.rows).map((row) => html("span", {}, rowLetter(row)));
    const sheet = html(
      "div",
      { class: "sheet" },
      html("div", { class: "corner" }),
      html("div", { class: "labels cols", "aria-hidden": "true" }, ...this.colLabels),
      html("div", { class: "labels rows", "aria-hidden": "true" }, ...this.rowLabels),
      this.sea,
    );
    this.scroller = html("div", { class: "scroller" }, sheet);
    this.element = html("div", { class: "board" }, this.scroller);
    setVariables(this.element, { rows: rules.rows, cols: rules.cols });
    this.onResize = () => {};
    /** The cell to keep in sight when zooming in. */
    this.centre = 0;
    this.zoomed = false;
    this.hasSmallCells = false;
    new ResizeObserver(() => this.#measure()).observe(this.sea);
  }

  get cellPx() {
    return this.sea.offsetWidth / this.rules.cols;
  }

  toggleZoom() {
    this.zoomed = !this.zoomed;
    this.element.classList.toggle("zoomed", this.zoomed);
    this.bringIntoSight(this.centre);
    this.onResize();
  }

  /** @param {Cell} wanted */
  bringIntoSight(wanted) {
    const cell = this.cells[wanted].getBoundingClientRect();
    const frame = this.scroller.getBoundingClientRect();
    this.scroller.scrollBy(cell.x - frame.x - frame.width / 2, cell.y - frame.y - frame.height / 2);
  }

  /** Gives `name` as a class to these cells alone. @param {string} name @param {Iterable<Cell>} cells */
  flag(name, cells) {
    const flagged = new Set(cells);
    for (const [cell, element] of this.cells.entries()) element.classList.toggle(name, flagged.has(cell));
  }

  #measure() {
    const tight = this.cellPx < SMALLEST_TO_TAP_PX;
    this.element.classList.toggle("tight", tight);
    if (!this.zoomed) this.hasSmallCells = tight && Math.max(this.rules.rows, this.rules.cols) > STANDARD_SIDE;
    requestAnimationFrame(() => this.onResize());
  }
}
