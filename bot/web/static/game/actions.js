// Buttons that several screens of a game offer. The server says which are allowed.
import { post } from "../core/api.js";
import { toast } from "../core/messages.js";
import { bePlayer, session } from "../core/session.js";
import { _ } from "../core/text.js";
import { ask, confirmed } from "../ui/dialogs.js";
import { h } from "../ui/view.js";
import { actions, button, linkButton, paragraphs } from "../ui/widgets.js";
import { begin, findOpponent } from "./beginning.js";
import { shareButton } from "./links.js";

/** @typedef {import("../core/live.js").Live<Game>} LiveGame */

/** @param {Game} game */
export function playAgainButton(game) {
  const label = game.isRematchOffered ? _("Accept the rematch") : _("Play again");
  const again = () => begin(`games/${game.id}/again`);
  const kind = game.actions.includes("find_another") && !game.isRematchOffered ? "" : "primary";
  return game.actions.includes("again") && button(label, again, { icon: "rotate", kind });
}

/** @param {LiveGame} live */
export function resignButton(live) {
  const resign = async () => {
    const isSure = await confirmed(_("Resign this game?"), live.now.resignWarning ?? "", _("Resign"));
    if (isSure) await live.act(`${live.path}/resign`);
  };
  return live.now.actions.includes("resign") && button(_("Resign"), resign, { icon: "flag" });
}

/** @param {Game} game */
export function moveShipsButton(game) {
  return game.actions.includes("place") && linkButton(_("Move ships"), `game/${game.id}/place`, { icon: "move" });
}

/** Where a game leads once the player has nothing left to do in it. @param {Game} game */
export function onwardButtons(game) {
  const isAfterLobby = game.actions.includes("find_another");
  const ownPace = () => begin(`games/${game.id}/own-pace`);
  const mayMeet = session.mayBrowse && session.access !== "local" && !game.tournamentId;
  const review = linkButton(_("Review"), `review/${game.id}/${game.seat}`, { icon: "chart" });
  return actions(
    playAgainButton(game),
    game.harder && button(game.harder, () => begin(`games/${game.id}/harder`)),
    game.actions.includes("at_own_pace") && button(_("Play at our own pace"), ownPace, { kind: "primary" }),
    isAfterLobby && mayMeet && button(_("Find another"), findOpponent, { icon: "target", kind: "primary" }),
    game.actions.includes("review") && review,
    !isAfterLobby && mayMeet && button(_("Find an opponent"), findOpponent),
    game.actions.includes("share") && shareButton(game.id),
    linkButton(_("More to play"), "./"),
  );
}

/** @param {Game} game */
export function strangerButtons(game) {
  const profiles = session.mayBrowse ? game.profiles : [];
  return [
    profiles.map(({ label, path }) => linkButton(label, path, { icon: "person", kind: "slim" })),
    game.actions.includes("report") &&
      button(_("Block or report"), () => block(`games/${game.id}/block`), { kind: "slim" }),
  ];
}

/** For a shared hunt: who has tried to beat it, and the way to try. @param {Game} game */
export function tallyCard({ id, seat, tally, isOwn }) {
  if (!tally) return null;
  const playAgainst = async () => {
    await bePlayer({ sharedHunt: { gameId: id, seat } });
    await begin(`games/${id}/against/${seat}`);
  };
  const play = button(_("Play against this game"), playAgainst, { kind: "primary" });
  return h("section", { class: "card stack" }, paragraphs(tally), !isOwn && play);
}

/** Asks whether to block or to report, and sends the answer. @param {string} path @param {{ seat?: number }} whom */
export async function block(path, whom = {}, title = _("Block or report")) {
  const answers = [
    { value: "block", label: _("Just block") },
    { value: "name", label: _("Offensive name") },
    { value: "cheating", label: _("Cheating") },
    { value: "stalling", label: _("Stalling") },
  ];
  const detail = _("This player can then neither meet nor challenge you. A report also tells this bot's host why.");
  const answer = await ask(title, detail, answers);
  if (answer) toast((await post(path, { ...whom, reason: answer === "block" ? null : answer })).line);
}
