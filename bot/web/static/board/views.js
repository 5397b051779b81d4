// What stands around a board.
import { range } from "../core/dom.js";
import { _ } from "../core/text.js";
import { icon } from "../ui/icons.js";
import { embedded, h } from "../ui/view.js";
import { isSunk } from "./cells.js";

/** @param {import("./grid.js").Grid} grid @param {string} kind @param {View} heading @param {View[]} below */
export function side(grid, kind, heading, ...below) {
  const zoom = h(
    "button",
    {
      type: "button",
      class: "button slim zoom",
      "aria-label": _("Zoom"),
      "aria-pressed": grid.zoomed,
      onClick: () => grid.toggleZoom(),
    },
    icon("zoom"),
    h("span", {}, _("Zoom")),
  );
  const top = h("div", { class: "heading" }, heading, grid.hasSmallCells && zoom);
  return h("section", { class: `side ${kind}` }, top, embedded(grid.element), ...below);
}

export function heatLegend() {
  return h("p", { class: "heat-legend" }, h("i"), _("Chance of a hit, in percent"));
}

/** A fleet at a glance: each ship's outline, with its damage. @param {Rules} rules @param {BoardState} boardState */
export function fleetList(rules, boardState) {
  const entries = rules.ships.map(({ name, length }, ship) => {
    const sunk = isSunk(rules, boardState, ship);
    const values = { ship: name, hits: boardState.hits[ship].length, length };
    const label = sunk ? _("{ship}: sunk", values) : _("{ship} ({hits} of {length} hit)", values);
    const pips = range(length).map((index) => h("i", { class: index < values.hits ? "struck" : "" }));
    const outline = h("span", { class: "pips", role: "img", "aria-label": label, title: label }, pips);
    return h("li", { class: sunk ? "sunk" : "" }, outline, h("span", { class: "name", "aria-hidden": "true" }, name));
  });
  const fitsOneLine = rules.ships.length <= 5 && rules.ships.every(({ length }) => length <= 5);
  return h("div", { class: "fleet-place" }, h("ul", { class: `fleet ${fitsOneLine ? "" : "many"}` }, entries));
}

/** @param {number} current @param {number} last @param {string} label @param {(index: number) => void} goTo */
export function stepper(current, last, label, goTo) {
  /** @param {"back" | "forward"} direction @param {string} name @param {number} index */
  const step = (direction, name, index) =>
    h("button", { type: "button", class: "round", "aria-label": name, onClick: () => goTo(index) }, icon(direction));
  /** @param {Event} event */
  const onInput = (event) => goTo(/** @type {HTMLInputElement} */ (event.target).valueAsNumber);
  const names = { "aria-label": _("Replay"), "aria-valuetext": label };
  const slider = h("input", { type: "range", min: 0, max: last, value: current, ...names, onInput });
  return h(
    "div",
    { class: "stepper" },
    step("back", _("Previous"), current - 1),
    slider,
    step("forward", _("Next"), current + 1),
  );
}
