// One game, on whichever screen fits its stage.

import { get, withRetry } from "../api.js";
import { Battle } from "../game/battle.js";
import { Challenge } from "../game/challenge.js";
import { rememberHash } from "../game/fairness.js";
import { LiveGame } from "../game/live-game.js";
import { Placing } from "../game/placing.js";

/** @type {Page} */
export async function gamePage(root, signal, id, wantsToPlace) {
  const live = new LiveGame(await withRetry(() => get(`games/${id}`), signal), signal);
  rememberHash(live.game);

  const stage = () => {
    const { status, actions } = live.game;
    if (status === "challenge") return Challenge;
    return status === "placing" || (wantsToPlace && actions.includes("place")) ? Placing : Battle;
  };
  let shown = stage();
  let screen = new shown(root, live);

  live.onChange = (before) => {
    if (before.status === "placing" && live.game.status === "live") {
      wantsToPlace = "";
      history.replaceState(null, "", `#/game/${id}`);
    }
    if (shown === stage()) return screen.update(before);
    shown = stage();
    screen = new shown(root, live);
    root.querySelector("h1")?.focus();
  };
}
