// A party's players, each with a colour and a mark of their own.
import { _ } from "../core/text.js";
import { icon } from "../ui/icons.js";
import { h } from "../ui/view.js";

const MARKS = "●▲■◆★✚▼✖◗⬟◐☾";

/** @param {number} seat */
export function markOf(seat) {
  return MARKS[seat];
}

/** In order of their places. @param {Party} party */
export function playerList({ players, seat: own, status }) {
  const seats = [...players.keys()].sort((one, other) => players[one].place - players[other].place);
  const entries = seats.map((seat) => {
    const { name, points, pointsAfloat, place, doing } = players[seat];
    return h(
      "li",
      { key: seat, class: `${doing} ${seat === own ? "own-row" : ""}` },
      status === "finished" && h("b", {}, `${place}.`),
      h("span", { class: `mark seat-${seat}`, "aria-hidden": "true" }, markOf(seat)),
      h("span", { class: "who" }, name, status === "live" && afloat(pointsAfloat)),
      doingSign(doing),
      status !== "challenge" && h("b", {}, String(points)),
    );
  });
  return h("ul", { class: "card players", "aria-label": _("Players") }, entries);
}

/** The part of a score that the others can still take. @param {number} points */
function afloat(points) {
  return h("small", {}, _("{points} afloat", { points }));
}

/** @param {PartyPlayer["doing"]} doing */
function doingSign(doing) {
  if (doing === "nothing") return null;
  const label = { picking: _("Still to pick"), picked: _("Has picked"), absent: _("Away"), left: _("Has left") }[doing];
  const sign = /** @type {const} */ ({ picking: "clock", picked: "check", absent: "cross", left: "cross" })[doing];
  return h("span", { class: "doing", role: "img", "aria-label": label, title: label }, icon(sign));
}
