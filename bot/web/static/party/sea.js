// A party's one sea. A hit bears the mark of the ship's owner, and the last round's shots those of who fired them.
import { Board } from "../board/board.js";
import { layOver } from "../board/ships.js";
import { fill, html } from "../core/dom.js";
import { markOf } from "./players.js";

const SHOOTERS_SHOWN = 3;

export class Sea extends Board {
  #marks = this.sea.appendChild(html("div", { class: "layer marks", "aria-hidden": "true" }));

  /** @param {Party} party @param {BoardState} boardState @param {Landing[]} landings */
  drawRound({ owners }, boardState, landings) {
    this.draw(boardState);
    const owned = boardState.hits.flatMap((cells, ship) =>
      cells.map((cell) => this.#over(cell, "owner", [owners[ship]])),
    );
    const fired = landings.map(({ cell, shooters }) => this.#over(cell, "shooters", shooters.slice(0, SHOOTERS_SHOWN)));
    fill(this.#marks, ...owned, ...fired);
  }

  /** @param {Cell} cell @param {string} kind @param {number[]} seats */
  #over(cell, kind, seats) {
    const marks = seats.map((seat) => html("span", { class: `mark seat-${seat}` }, markOf(seat)));
    return layOver(html("div", { class: kind }, ...marks), this.rules, [cell]);
  }
}

/** The rules with each ship named after its owner too, for a screen reader. @param {Party} party @returns {Rules} */
export function rulesWithOwners({ rules, owners, players }) {
  const ships = rules.ships.map((ship, index) => ({ ...ship, name: `${ship.name} (${players[owners[index]]?.name})` }));
  return { ...rules, ships };
}

/** The sea after the first `count` rounds of a party that is over. @param {Party} party @param {number} count @returns {BoardState} */
export function seaAfter({ sea, rounds }, count) {
  const fired = new Set(rounds.slice(0, count).flatMap(({ landings }) => landings.map(({ cell }) => cell)));
  /** @param {Cell[]} cells */
  const sofar = (cells) => cells.filter((cell) => fired.has(cell));
  const latest = rounds[count - 1]?.landings.map(({ cell }) => cell) ?? [];
  return { ...sea, hits: sea.hits.map(sofar), misses: sofar(sea.misses), latest };
}
