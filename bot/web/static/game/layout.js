// A fleet being arranged. It only previews what is illegal: the server checks every layout that it is sent.

import { keptOut, position } from "../board/cells.js";
import { isVertical } from "../board/ships.js";
import { clamp, range } from "../core/dom.js";

/** @typedef {{ row: number, col: number, vertical: boolean }} Spot A ship's top or left cell, and its direction. */

export class Layout {
  /** @param {Rules} rules @param {Cell[][]} ships */
  constructor(rules, ships) {
    this.rules = rules;
    /** @type {Spot[]} */
    this.spots = ships.map((cells) => ({ ...position(rules, cells[0]), vertical: isVertical(rules, cells) }));
  }

  /** @param {number} ship */
  cells(ship) {
    const { row, col, vertical } = this.spots[ship];
    const { cols, ships } = this.rules;
    return range(ships[ship].length).map((step) => row * cols + col + step * (vertical ? cols : 1));
  }

  /** Keeps the whole ship on the board. @param {number} ship @param {number} row @param {number} col */
  move(ship, row, col, vertical = this.spots[ship].vertical) {
    const { length } = this.rules.ships[ship];
    const lastRow = this.rules.rows - (vertical ? length : 1);
    const lastCol = this.rules.cols - (vertical ? 1 : length);
    if (lastRow < 0 || lastCol < 0) return;
    this.spots[ship] = { row: clamp(row, 0, lastRow), col: clamp(col, 0, lastCol), vertical };
  }

  /** Turns a ship about one of its cells, its middle one by default. @param {number} ship */
  rotate(ship, pivot = (this.rules.ships[ship].length - 1) >> 1) {
    const { row, col, vertical } = this.spots[ship];
    const shift = vertical ? pivot : -pivot;
    this.move(ship, row + shift, col - shift, !vertical);
  }

  /** For each ship, the cells that the others deny to it. */
  denied() {
    const claims = this.spots.map((_, ship) => keptOut(this.rules, this.cells(ship)));
    return claims.map((_, ship) => new Set(claims.filter((_, other) => other !== ship).flat()));
  }

  /** For each ship, its cells that lie where it may not. */
  clashes() {
    return this.denied().map((denied, ship) => this.cells(ship).filter((cell) => denied.has(cell)));
  }

  get isLegal() {
    return this.clashes().every((cells) => !cells.length);
  }

  toJSON() {
    return this.spots.map(({ vertical }, ship) => ({ cell: this.cells(ship)[0], vertical }));
  }
}
