// The board and rules of a new game, folded away until they are wanted.
import { _ } from "../core/text.js";
import { choice } from "../ui/forms.js";
import { h } from "../ui/view.js";

/** @type {Record<string, string>} */
export const STANDARD_RULES = {
  rows: "10",
  cols: "10",
  fleet: "classic",
  ships: "3",
  lengths: "4,3,3,2",
  turns: "alternate",
  spacing: "",
  fromZero: "",
};

/** Rules that differ from the standard ones are never out of sight. @param {import("../ui/forms.js").Fields} fields @param {Form} offered */
export function rulesFields(fields, offered) {
  const { values } = fields;
  const fleets = [
    ...offered.fleets,
    { value: "ships", label: _("Three-cell ships") },
    { value: "lengths", label: _("Your own fleet") },
  ];
  /** @param {string} fleet */
  const chooseFleet = (fleet) => {
    values.spacing = fleet === "russian" ? "on" : "";
    fields.set("fleet", fleet);
  };
  /** @param {HTMLDetailsElement | null} details */
  const ref = (details) => {
    if (details && Object.keys(STANDARD_RULES).some((name) => values[name] !== STANDARD_RULES[name]))
      details.open = true;
  };
  const inputs = h(
    "div",
    { class: "fields" },
    fields.text("rows", _("Rows"), "half"),
    fields.text("cols", _("Columns"), "half"),
    choice(_("Fleet"), fleets, values.fleet, chooseFleet),
    values.fleet === "ships" && fields.text("ships", _("Number of ships")),
    values.fleet === "lengths" && fields.text("lengths", _("Ship lengths, such as 4,3,3,2"), "", "text"),
    // Translators: the label of a choice of how players take turns.
    fields.choice("turns", _("Turns"), offered.turns),
    fields.tick("spacing", _("Ships may not touch")),
    fields.tick("fromZero", _("Number the columns from 0")),
  );
  return h("details", { ref }, h("summary", {}, _("Board and rules")), inputs);
}

/** @param {Record<string, string>} values */
export function chosenRules({ rows, cols, fleet, ships, lengths, turns, spacing, fromZero }) {
  const ofShips = fleet === "ships" ? { ships } : { fleet: fleet === "lengths" ? lengths : fleet };
  return { rows, cols, ...ofShips, turns, spacing: Boolean(spacing), origin: fromZero ? 0 : 1 };
}
