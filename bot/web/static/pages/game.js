// One game or party, on whichever screen fits its stage.
import { load } from "../core/api.js";
import { Live } from "../core/live.js";
import { toast } from "../core/messages.js";
import { go, rename } from "../core/router.js";
import { playSound } from "../core/sounds.js";
import { Battle } from "../game/battle.js";
import { Challenge } from "../game/challenge.js";
import { rememberHash } from "../game/fairness.js";
import { Placing } from "../game/placing.js";
import { ReactionControls } from "../game/reactions.js";
import { leadToTheNext } from "../party/evening.js";
import { Gathering } from "../party/gathering.js";
import { Rounds } from "../party/rounds.js";
import { focusHeading, h, settle } from "../ui/view.js";

/** @type {Page} */
export async function page(stage, id, wantsToPlace) {
  /** @type {Live<any>} */
  const live = new Live(await load(`games/${id}`, stage.signal), `game/${id}`, `games/${id}`, stage.signal);
  if (live.now.kind === "game") rememberHash(live.now);
  let shown = screenFor(live.now, Boolean(wantsToPlace));
  const reactions = new ReactionControls(live.now.id, stage.signal);

  /** A screen that has been replaced may still try to draw. @param {typeof shown} kind */
  const open = (kind) => {
    /** @param {View[]} views */
    const show = (...views) => {
      if (kind !== shown) return;
      const canReact = live.now.actions.includes("react");
      const properties = { key: kind.name, class: canReact ? "with-reactions" : "" };
      stage.show(h("div", properties, ...views, canReact && reactions.view()));
    };
    return new kind({ ...stage, show }, /** @type {any} */ (live));
  };

  let screen = open(shown);
  const moveOnToTheNextParty = live.now.kind === "party" ? leadToTheNext(live) : null;
  live.onChange = (before) => {
    const game = live.now;
    moveOnToTheNextParty?.();
    if (game.replacement && !before.replacement) return moveOnTo(game.replacement);
    if (isCalled(before, game)) playSound("turn");
    if (wantsToPlace && before.status !== game.status) {
      wantsToPlace = "";
      rename(`game/${id}`);
    }
    const wanted = screenFor(game, Boolean(wantsToPlace));
    if (wanted === shown) return screen.update(before);
    shown = wanted;
    screen = open(shown);
    settle();
    focusHeading();
  };
}

/** A lobby duel that the rival left gives way to another. @param {Link} replacement */
function moveOnTo({ path, label }) {
  playSound("turn");
  go(path, { replace: true });
  toast(label);
}

/** @param {Game | Party} game @param {boolean} wantsToPlace */
function screenFor({ kind, status, actions }, wantsToPlace) {
  if (kind === "party") return status === "challenge" ? Gathering : Rounds;
  if (actions.includes("place") && (wantsToPlace || status === "placing")) return Placing;
  return status === "challenge" ? Challenge : Battle;
}

/** @param {Game | Party} before @param {Game | Party} game */
function isCalled(before, game) {
  return (game.yourTurn && !before.yourTurn) || (before.status === "challenge" && game.status === "placing");
}
