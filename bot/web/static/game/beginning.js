// The ways into a game, which several pages offer.
import { post, postOnce } from "../core/api.js";
import { go } from "../core/router.js";
import { bePlayer } from "../core/session.js";

/** Opens the new game, at the placing of its fleet if there is one to place. @param {string} path @param {object} [body] */
export async function begin(path, body, { replace = false } = {}) {
  await bePlayer();
  /** @type {Game | Party} */
  const game = await postOnce(path, body);
  const isToPlace = game.status === "live" && game.actions.includes("place");
  go(`game/${game.id}${isToPlace ? "/place" : ""}`, { replace });
}

/** @param {string} gameId A duel that the two have played. */
export function challengeAgain(gameId) {
  return begin(`games/${gameId}/challenge`);
}

export function findOpponent() {
  return begin("lobby/search");
}

export async function waitForRival() {
  await bePlayer();
  go("find");
}

export async function openDaily() {
  await bePlayer();
  go(`game/${(await post("daily")).id}`);
}
