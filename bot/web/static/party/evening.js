// An evening of parties: its score, removing a player, and being led to the next party.
import { get } from "../core/api.js";
import { toast } from "../core/messages.js";
import { go, here } from "../core/router.js";
import { playSound } from "../core/sounds.js";
import { _ } from "../core/text.js";
import { ask } from "../ui/dialogs.js";
import { h } from "../ui/view.js";
import { button } from "../ui/widgets.js";

const ASK_EVERY_MS = 5000;
const ASK_FOR_MS = 30 * 60_000;

let timer = 0;

/** @param {Party} party */
export function eveningLines({ evening: { score, note } }) {
  const lines = [score && h("p", {}, h("b", {}, score)), note && h("p", {}, note)];
  return Boolean(score || note) && h("section", { class: "card stack evening" }, ...lines);
}

/** @param {import("../core/live.js").Live<Party>} live */
export function removeButton(live) {
  const choose = async () => {
    const { id, players, evening } = live.now;
    const people = evening.removable.map(({ seat, key }) => ({ value: key, label: players[seat].name }));
    const key = await ask(
      _("Remove a player"),
      _("Whom do you want to remove? They cannot come back this evening."),
      people,
    );
    if (key) await live.act(`parties/${id}/remove`, { key });
  };
  return live.now.actions.includes("remove") && button(_("Remove a player"), choose, { kind: "slim" });
}

/**
 * Opens the next party once the player has a seat in it. A tab's socket follows only the page on screen,
 * so after they have left this one, it is asked for.
 * @param {import("../core/live.js").Live<Party>} live
 */
export function leadToTheNext(live) {
  clearInterval(timer);
  const wasGathered = live.now.evening.nextId !== null;
  live.signal.addEventListener("abort", () => {
    const { id, seat, evening, actions } = live.now;
    const expectsASeat = evening.isWaiting || (seat !== null && actions.includes("again"));
    if (expectsASeat && !evening.nextId) keepAsking(id);
  });
  return () => {
    const { nextId } = live.now.evening;
    if (nextId && !wasGathered) open(nextId, true);
  };
}

/** @param {string} id */
function keepAsking(id) {
  const until = Date.now() + ASK_FOR_MS;
  clearInterval(timer);
  timer = setInterval(async () => {
    if (Date.now() > until) return clearInterval(timer);
    if (document.hidden) return;
    /** @type {Party | null} */
    const party = await get(`games/${id}`).catch(() => null);
    if (!party?.evening.nextId) return;
    clearInterval(timer);
    if (here().path === `game/${party.evening.nextId}`) return;
    // Nobody is pulled out of another game.
    if (here().path.startsWith("game/")) toast(_("Your next party is starting. It is listed at home."));
    else open(party.evening.nextId, false);
  }, ASK_EVERY_MS);
}

/** @param {string} id @param {boolean} replace */
function open(id, replace) {
  playSound("turn");
  go(`game/${id}`, { replace });
}
