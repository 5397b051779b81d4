// Names and neighbours of cells. A cell is `row * cols + col`, counted from 0.

import { range } from "../core/dom.js";

/** @param {number} row */
export function rowLetter(row) {
  return String.fromCharCode(65 + row);
}

/** @param {Rules} rules @param {Cell} cell */
export function position(rules, cell) {
  return { row: Math.floor(cell / rules.cols), col: cell % rules.cols };
}

/** Such as `B5`. @param {Rules} rules @param {Cell} cell */
export function cellName(rules, cell) {
  const { row, col } = position(rules, cell);
  return `${rowLetter(row)}${col + rules.origin}`;
}

/** The cells that a ship denies to every other. @param {Rules} rules @param {Cell[]} ship */
export function keptOut(rules, ship) {
  if (!rules.spacing) return ship;
  const first = position(rules, ship[0]);
  const last = position(rules, ship[ship.length - 1]);
  return range(rules.rows * rules.cols).filter((cell) => {
    const { row, col } = position(rules, cell);
    return row >= first.row - 1 && row <= last.row + 1 && col >= first.col - 1 && col <= last.col + 1;
  });
}

/** @param {Rules} rules @param {BoardState} boardState @param {number} ship */
export function isSunk(rules, boardState, ship) {
  return boardState.hits[ship].length === rules.ships[ship].length;
}

/** @param {BoardState} boardState @param {Cell} cell */
export function isUntried(boardState, cell) {
  return ![boardState.misses, boardState.cleared, ...boardState.hits].some((cells) => cells.includes(cell));
}

/** @param {Rules} rules @param {BoardState} boardState @param {Cell} cell @returns {Outcome} */
export function outcomeAt(rules, boardState, cell) {
  const ship = boardState.hits.findIndex((hits) => hits.includes(cell));
  if (ship < 0) return "miss";
  return isSunk(rules, boardState, ship) ? "sunk" : "hit";
}

/** @type {Record<string, [number, number]>} */
export const ARROWS = { ArrowUp: [-1, 0], ArrowDown: [1, 0], ArrowLeft: [0, -1], ArrowRight: [0, 1] };
