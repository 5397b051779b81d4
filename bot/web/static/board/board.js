// A sea with its shots and ships, as a grid that a finger, a mouse, a keyboard and a screen reader can all use.

import { clamp, fill, html, setVariables } from "../core/dom.js";
import { _, percent } from "../core/text.js";
import { ARROWS, cellName, isSunk, position } from "./cells.js";
import { Grid } from "./grid.js";
import { paintHeat } from "./heat.js";
import { isVertical, layOver, shipDrawing } from "./ships.js";

/** @typedef {{ mark: string, ship?: string }} Content */

const DOUBLE_TAP_MS = 350;
const DOUBLE_TAP_PX = 20; // Less than from the middle of one cell that fires at once to the next.

export class Board extends Grid {
  /** @type {MouseEvent | null} */
  #lastTap = null;
  #focused = 0;
  #shipsDrawn = "";

  /** @param {Rules} rules @param {string} label @param {(cell: Cell) => void} [pick] */
  constructor(rules, label, pick) {
    super(rules);
    this.pick = pick;
    this.effects = html("div", { class: "layer effects", "aria-hidden": "true" });
    this.sea.append(this.effects);
    this.grid.setAttribute("role", "grid");
    this.grid.setAttribute("aria-label", label);
    for (const row of this.rows) row.setAttribute("role", "row");
    for (const [cell, element] of this.cells.entries()) {
      element.setAttribute("role", "gridcell");
      element.tabIndex = cell ? -1 : 0;
      element.addEventListener("focus", () => this.#noteFocus(cell));
      element.addEventListener("pointerenter", () => this.pointAt(cell));
      element.addEventListener("click", (tap) => this.#onTap(cell, tap));
    }
    this.grid.addEventListener("keydown", (event) => this.#onKey(event));
  }

  /** @param {BoardState} boardState @param {number[] | null} chances Of a hit, for every cell. */
  draw(boardState, chances = null) {
    const contents = this.#contents(boardState);
    for (const [cell, element] of this.cells.entries()) {
      const content = contents.get(cell);
      element.dataset.mark = content?.mark ?? "";
      element.setAttribute("aria-label", this.#describe(cell, content, chances?.[cell]));
    }
    paintHeat(this.cells, chances);
    this.flag("latest", boardState.latest);
    this.#drawShips(boardState);
  }

  /** Lights the labels of a cell's row and column. @param {Cell} cell */
  pointAt(cell) {
    const { row, col } = position(this.rules, cell);
    for (const [index, label] of this.rowLabels.entries()) label.classList.toggle("lit", index === row);
    for (const [index, label] of this.colLabels.entries()) label.classList.toggle("lit", index === col);
  }

  /** A splash or a blast over cells. Nothing waits for it. @param {Outcome} outcome @param {Cell} cell @param {number} delayMs */
  flash(outcome, cell, delayMs = 0) {
    const effect = layOver(html("div", { class: `effect ${outcome}` }), this.rules, [cell]);
    setVariables(effect, { delay: `${delayMs}ms` });
    this.effects.append(effect);
    setTimeout(() => effect.remove(), delayMs + 900);
  }

  /** @param {BoardState} boardState */
  #contents(boardState) {
    /** @type {Map<Cell, Content>} */
    const contents = new Map();
    for (const cell of boardState.cleared) contents.set(cell, { mark: "cleared" });
    for (const cell of boardState.misses) contents.set(cell, { mark: "miss" });
    for (const [ship, { name }] of this.rules.ships.entries()) {
      const mark = isSunk(this.rules, boardState, ship) ? "sunk" : "hit";
      for (const cell of boardState.ships[ship] ?? []) contents.set(cell, { mark: "ship", ship: name });
      for (const cell of boardState.hits[ship]) contents.set(cell, { mark, ship: name });
    }
    return contents;
  }

  /** @param {Cell} cell @param {Content | undefined} content @param {number | undefined} chance */
  #describe(cell, content, chance) {
    const values = { cell: cellName(this.rules, cell), ship: content?.ship ?? "" };
    switch (content?.mark) {
      case "miss":
      case "cleared":
        return _("{cell}, water", values);
      case "hit":
        return _("{cell}, hit: {ship}", values);
      case "sunk":
        return _("{cell}, sunk: {ship}", values);
      case "ship":
        return `${values.cell}, ${values.ship}`;
      default:
        return chance === undefined ? values.cell : `${values.cell}, ${percent(chance)}`;
    }
  }

  /** @param {BoardState} boardState */
  #drawShips(boardState) {
    const visible = this.rules.ships.flatMap((_each, ship) => {
      const sunk = isSunk(this.rules, boardState, ship);
      const cells = sunk ? boardState.hits[ship] : boardState.ships[ship];
      return cells?.length ? [{ cells, sunk }] : [];
    });
    if (JSON.stringify(visible) === this.#shipsDrawn) return;
    this.#shipsDrawn = JSON.stringify(visible);
    const drawings = visible.map(({ cells, sunk }) => {
      const drawing = shipDrawing(cells.length, isVertical(this.rules, cells));
      return layOver(html("div", { class: sunk ? "ship wreck" : "ship" }, drawing), this.rules, cells);
    });
    fill(this.ships, ...drawings);
  }

  /** Only one cell is a tab stop, so Tab leaves the grid in one press. @param {Cell} cell */
  #noteFocus(cell) {
    this.cells[this.#focused].tabIndex = -1;
    this.cells[cell].tabIndex = 0;
    this.#focused = cell;
    this.centre = cell;
    this.pointAt(cell);
  }

  /** @param {Cell} cell @param {MouseEvent} tap */
  #onTap(cell, tap) {
    if (this.#lastTap && isDoubleTap(this.#lastTap, tap)) return;
    this.#lastTap = tap;
    this.pick?.(cell);
  }

  /** @param {KeyboardEvent} event */
  #onKey(event) {
    if (event.altKey || event.ctrlKey || event.metaKey) return;
    const { rows, cols } = this.rules;
    /** @type {Record<string, [number, number]>} */
    const steps = { ...ARROWS, Home: [0, -cols], End: [0, cols], PageUp: [-rows, 0], PageDown: [rows, 0] };
    if (event.key in steps) {
      const [down, across] = steps[event.key];
      const { row, col } = position(this.rules, this.#focused);
      this.cells[clamp(row + down, 0, rows - 1) * cols + clamp(col + across, 0, cols - 1)].focus();
    } else if (event.key === "Enter" || event.key === " ") {
      if (!event.repeat) this.pick?.(this.#focused);
    } else {
      return;
    }
    event.preventDefault();
  }
}

/** @param {MouseEvent} first @param {MouseEvent} second */
function isDoubleTap(first, second) {
  const hasPlace = second.detail > 0; // A screen reader's click may have none.
  const isNear = Math.hypot(second.x - first.x, second.y - first.y) < DOUBLE_TAP_PX;
  return hasPlace && isNear && second.timeStamp - first.timeStamp < DOUBLE_TAP_MS;
}
