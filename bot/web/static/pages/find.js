// Waiting for the lobby. It leads to the game as soon as there is one.
import { load, post } from "../core/api.js";
import { Live } from "../core/live.js";
import { go } from "../core/router.js";
import { playSound } from "../core/sounds.js";
import { _ } from "../core/text.js";
import { begin } from "../game/beginning.js";
import { notice } from "../ui/notices.js";
import { h } from "../ui/view.js";
import { actions, button, linkButton } from "../ui/widgets.js";

/** @type {Page} */
export async function page({ show, signal }) {
  /** @type {Live<Inbox>} */
  const live = new Live(await load("inbox", signal), "inbox", "inbox", signal);

  /** True if the wait is over. */
  function moveOn() {
    const paired = live.now.games.find(({ isNewPairing }) => isNewPairing);
    if (paired) playSound("turn");
    if (!signal.aborted && (paired || !live.now.offer)) go(paired ? `game/${paired.id}` : "", { replace: true });
    return signal.aborted;
  }

  // Whoever takes the offer from now on need not wait for this player to get ready.
  signal.addEventListener("abort", () => live.now.offer && post("lobby/turn-away").catch(() => {}));
  live.onChange = moveOn;
  if (moveOn()) return;
  show(
    notice(
      _("Nobody is waiting right now."),
      h("p", {}, _("Your offer is open. When somebody takes it, you each play at your own pace.")),
      h("p", {}, _("If somebody comes while you are here, the game opens by itself.")),
      actions(
        button(_("Play the computer meanwhile"), () => begin("games"), { kind: "primary wide" }),
        button(_("Withdraw my offer"), () => post("lobby/withdraw").then(() => live.refresh())),
        linkButton(_("Home"), "./"),
      ),
    ),
  );
}
