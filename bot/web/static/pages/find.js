// Waiting for a live rival. It leads to the game as soon as there is one, and leaving the page ends the wait.

import { load, post, withRetry } from "../core/api.js";
import { Live } from "../core/live.js";
import { go } from "../core/router.js";
import { playSound } from "../core/sounds.js";
import { _ } from "../core/text.js";
import { begin } from "../game/beginning.js";
import { clock } from "../ui/clock.js";
import { notice } from "../ui/notices.js";
import { h, settle } from "../ui/view.js";
import { actions, button, linkButton } from "../ui/widgets.js";

/** @type {Page} */
export async function page({ show, signal }) {
  const { gameId } = await withRetry(() => post("lobby/wait"));
  if (signal.aborted) return;
  if (gameId) return go(`game/${gameId}`, { replace: true });
  /** @type {Live<Inbox>} */
  const live = new Live(await load("inbox", signal), "waiting", "inbox", signal);

  function draw() {
    const { games, waitingUntil } = live.now;
    const paired = games.find(({ isFromLobby, yourTurn }) => isFromLobby && yourTurn);
    if (paired) {
      playSound("turn");
      return go(`game/${paired.id}`, { replace: true });
    }
    show(waitingUntil ? waitingNotice(waitingUntil) : nobodyCameNotice());
  }

  live.onChange = () => {
    settle();
    draw();
  };
  draw();
}

/** @param {number} until */
function waitingNotice(until) {
  return notice(
    _("Waiting for a live rival…"),
    h("p", {}, clock(until, 0)),
    h("p", {}, _("If somebody comes while you are here, the game opens by itself.")),
    actions(recordingButton(), linkButton(_("Stop waiting"), "./")),
  );
}

function nobodyCameNotice() {
  const waitAgain = button(_("Wait for a live rival"), () => go("find", { replace: true }));
  return notice(
    _("Nobody came this time."),
    h("p", {}, _("You can play at once against a recording of somebody's game.")),
    actions(recordingButton(), waitAgain, linkButton(_("Home"), "./")),
  );
}

function recordingButton() {
  return button(_("Play a recording"), () => begin("lobby/search", {}, { replace: true }), { kind: "primary wide" });
}
