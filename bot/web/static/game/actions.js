// Moves that several screens of a game offer.

import { post } from "../api.js";
import { html } from "../dom.js";
import { t } from "../text.js";
import { button, confirmed, countdown } from "../widgets.js";

/** Opens a game, at the placing of its fleet if there is one to place. @param {Game} game */
export function openNewGame(game) {
  location.hash = `#/game/${game.id}${game.actions.includes("place") ? "/place" : ""}`;
}

/** @param {Game} game */
export function playAgainButton(game) {
  const again = async () => openNewGame(await post(`games/${game.id}/again`));
  return game.actions.includes("again") && button(t("playAgain"), again, { icon: "rotate", kind: "primary" });
}

/** @param {import("./live-game.js").LiveGame} live */
export function resignButton(live) {
  const resign = async () => {
    if (await confirmed(t("resignQuestion"), live.game.resignWarning ?? "", t("resign"))) await live.act("resign");
  };
  return button(t("resign"), resign, { icon: "flag" });
}

/** Whose turn it is, and for how long. @param {Pick<Game, "state" | "yourTurn" | "secondsLeft">} game */
export function turnBadge({ state, yourTurn, secondsLeft }) {
  const clock = secondsLeft !== null && countdown(secondsLeft);
  return html("span", { class: yourTurn ? "badge yours" : "badge" }, html("span", { class: "state" }, state), clock);
}
