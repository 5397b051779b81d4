// The form for a new game: a level and one button, with every rule folded away beneath.

import { post } from "../api.js";
import { fill, html } from "../dom.js";
import { openNewGame } from "../game/actions.js";
import { browserStorage } from "../storage.js";
import { t } from "../text.js";
import { icon, whileBusy } from "../widgets.js";

const STANDARD = {
  opponent: "normal",
  rows: "10",
  cols: "10",
  fleet: "classic",
  ships: "3",
  lengths: "4,3,3,2",
  turns: "alternate",
  spacing: "",
  fromZero: "",
};

/** @param {Home["form"]} offered */
export function newGameForm(offered) {
  /** @type {typeof STANDARD} */
  const last = { ...STANDARD, ...browserStorage.get("new-game") };
  const fleets = [
    ...offered.fleets,
    { value: "ships", label: t("threeCellShips") },
    { value: "lengths", label: t("ownFleet") },
  ];
  const fleet = select("fleet", fleets, last.fleet);
  const ships = field(t("shipCount"), number("ships", offered.maxShips, last.ships));
  const lengths = field(t("shipLengths"), html("input", { name: "lengths", maxlength: 200, value: last.lengths }));
  const spacing = html("input", { type: "checkbox", name: "spacing", checked: Boolean(last.spacing) });
  const showFleetFields = () => {
    ships.hidden = fleet.value !== "ships";
    lengths.hidden = fleet.value !== "lengths";
  };
  fleet.addEventListener("change", () => {
    showFleetFields();
    spacing.checked = fleet.value === "russian";
  });
  showFleetFields();

  const rules = html(
    "div",
    { class: "fields" },
    field(t("rows"), number("rows", offered.maxSide, last.rows), "half"),
    field(t("columns"), number("cols", offered.maxSide, last.cols), "half"),
    field(t("fleet"), fleet),
    ships,
    lengths,
    field(t("turns"), select("turns", offered.turns, last.turns)),
    field(t("spacing"), spacing, "tick"),
    field(
      t("fromZero"),
      html("input", { type: "checkbox", name: "fromZero", checked: Boolean(last.fromZero) }),
      "tick",
    ),
  );
  // Rules that differ from the standard ones are never out of sight.
  const isStandard = JSON.stringify({ ...last, opponent: STANDARD.opponent }) === JSON.stringify(STANDARD);
  const play = html("button", { class: "button primary large" }, icon("target"), t("play"));
  const form = html(
    "form",
    { class: "card new-game", novalidate: true },
    html("h2", {}, t("newGame")),
    levels(offered.opponents, last.opponent),
    html("details", { open: !isStandard }, html("summary", {}, t("boardAndRules")), rules),
    play,
  );
  form.addEventListener("submit", (event) => {
    event.preventDefault();
    whileBusy(play, () => start(form));
  });
  return form;
}

/** @param {HTMLFormElement} form */
async function start(form) {
  const chosen = { ...STANDARD, ...Object.fromEntries(new FormData(form)) };
  const named = chosen.fleet === "lengths" ? chosen.lengths : chosen.fleet;
  const game = await post("games", {
    opponent: chosen.opponent,
    rows: Math.trunc(Number(chosen.rows)),
    cols: Math.trunc(Number(chosen.cols)),
    ...(chosen.fleet === "ships" ? { ships: Math.trunc(Number(chosen.ships)) } : { fleet: named }),
    turns: chosen.turns,
    spacing: Boolean(chosen.spacing),
    origin: chosen.fromZero ? 0 : 1,
  });
  browserStorage.set("new-game", chosen);
  openNewGame(game);
}

/** @param {Choice[]} choices @param {string} chosen */
function levels(choices, chosen) {
  const options = choices.map(({ value, label }) =>
    html("label", {}, html("input", { type: "radio", name: "opponent", value, checked: value === chosen }), label),
  );
  const detail = html("small", { "aria-live": "polite" });
  /** @param {string} level */
  const explain = (level) => fill(detail, choices.find(({ value }) => value === level)?.detail);
  explain(chosen);
  const legend = html("legend", { class: "unseen" }, t("opponent"));
  return html(
    "fieldset",
    { class: "levels", change: (event) => explain(event.target.value) },
    legend,
    ...options,
    detail,
  );
}

/** @param {string} label @param {HTMLElement} control */
function field(label, control, kind = "") {
  return html("label", { class: `field ${kind}` }, html("span", {}, label), control);
}

/** @param {string} name @param {number} max @param {string} value */
function number(name, max, value) {
  return html("input", { type: "number", name, min: 1, max, value });
}

/** @param {string} name @param {Choice[]} choices @param {string} chosen */
function select(name, choices, chosen) {
  const options = choices.map(({ value, label }) => html("option", { value, selected: value === chosen }, label));
  return html("select", { name }, ...options);
}
