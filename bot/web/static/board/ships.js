// Draws ships, in the look of the bot's picture boards. One cell is 100 units.

import { range, setVariables, svg } from "../core/dom.js";
import { position } from "./cells.js";

/** @param {number} length @param {boolean} vertical */
export function shipDrawing(length, vertical) {
  const end = length * 100;
  const hull = `M36 16H${end - 66}Q${end - 26} 18 ${end - 5} 50Q${end - 26} 82 ${end - 66} 84H36Q8 84 8 50T36 16Z`;
  const fittings = range(length).map((index) => fitting(index, length));
  return svg(
    "svg",
    { viewBox: vertical ? `0 0 100 ${end}` : `0 0 ${end} 100`, "aria-hidden": "true" },
    svg(
      "g",
      { transform: vertical && "translate(100) rotate(90)" },
      svg("path", { class: "hull", d: hull }),
      svg("g", { class: "fittings" }, ...fittings.flat()),
    ),
  );
}

/** Puts an element over a straight run of cells. @param {HTMLElement} element @param {Rules} rules @param {Cell[]} cells */
export function layOver(element, rules, cells) {
  const first = position(rules, cells[0]);
  const last = position(rules, cells[cells.length - 1]);
  setVariables(element, { ...first, down: last.row - first.row + 1, across: last.col - first.col + 1 });
  return element;
}

/** @param {Rules} rules @param {Cell[]} cells */
export function isVertical(rules, cells) {
  return cells.length > 1 && cells[1] - cells[0] === rules.cols;
}

/** A gun at each end, and deckhouses between. @param {number} index @param {number} length */
function fitting(index, length) {
  const x = index * 100 + 50;
  if (index > 0 && index < length - 1) {
    return [
      svg("rect", { x: x - 32, y: 34, width: 64, height: 32, rx: 8 }),
      ...[-13, 13].map((offset) => svg("circle", { class: "light", cx: x + offset, cy: 50, r: 7 })),
    ];
  }
  const isBow = index === length - 1;
  const centre = isBow ? x - 14 : x + 12;
  return [
    svg("circle", { cx: centre, cy: 50, r: 15 }),
    svg("rect", { x: isBow ? centre : centre - 36, y: 46, width: 36, height: 8, rx: 4 }),
  ];
}
