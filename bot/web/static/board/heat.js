// Colours cells by their chance of a hit, steadily lighter, as in the bot's pictures.

import { setVariables } from "../core/dom.js";

const COLOURS = [
  [28, 40, 76],
  [44, 84, 148],
  [44, 144, 172],
  [108, 208, 180],
  [240, 252, 204],
];
const DARK_INK_FROM = 0.42;

/** @param {HTMLElement[]} cells @param {number[] | null} chances */
export function paintHeat(cells, chances) {
  const hottest = Math.max(...(chances ?? [])) || 1;
  for (const [cell, element] of cells.entries()) {
    if (!chances || element.dataset.mark) {
      delete element.dataset.chance;
      continue;
    }
    const share = chances[cell] / hottest;
    element.dataset.chance = figure(chances[cell]);
    setVariables(element, { heat: colour(share), "heat-ink": share < DARK_INK_FROM ? "#fff" : "#04080f" });
  }
}

/** @param {number} chance */
function figure(chance) {
  if (!chance) return "";
  return chance <= 0.005 ? "<1" : String(Math.min(Math.round(chance * 100), chance < 1 ? 99 : 100));
}

/** @param {number} share */
function colour(share) {
  const place = share * (COLOURS.length - 1);
  const step = Math.min(Math.floor(place), COLOURS.length - 2);
  const mixed = COLOURS[step].map((low, channel) => low + (COLOURS[step + 1][channel] - low) * (place - step));
  return `rgb(${mixed.map(Math.round).join(" ")})`;
}
