// Checks, without trusting the server, that the hidden fleet stayed where its hash said it was.

import { range } from "../core/dom.js";
import { browserStorage } from "../core/storage.js";
import { _ } from "../core/text.js";
import { ask } from "../ui/dialogs.js";
import { icon } from "../ui/icons.js";
import { h } from "../ui/view.js";
import { button } from "../ui/widgets.js";

const HASHES_KEPT = 100;
const HIDDEN_FLEETS_SEAT = 1;

/** Keeps the first hash seen, which the server shows before the first shot. @param {Game} game */
export function rememberHash(game) {
  if (!game.commitment || game.result || rememberedHash(game)) return;
  const kept = browserStorage.get("hashes") ?? [];
  browserStorage.set("hashes", [[game.id, game.commitment], ...kept].slice(0, HASHES_KEPT));
}

/** The server gives the hash before the first shot and after the last. @param {Game} game */
export function hashButton(game) {
  const hash = rememberedHash(game) ?? game.commitment;
  if (!hash) return null;
  const detail = h("div", { class: "fairness" }, h("code", {}, hash));
  return button(_("Hash"), () => ask(_("SHA-256 of the hidden fleet:"), detail, [], _("Close")), { kind: "slim" });
}

/** Resolves to what to show under a result. @param {Game} game */
export async function fairnessNote(game) {
  const { commitment, proof } = game;
  if (!commitment || !proof) return null;
  const earlier = rememberedHash(game);
  const found = await verdict(game, proof, earlier);
  const words = {
    fairProved: _("Checked by your browser: the hidden fleet never moved."),
    fairUnseen: game.isOwn
      ? _("The hidden fleet matches its hash. Compare that with the one shown before your first shot.")
      : _("The hidden fleet matches its hash."),
    fairBroken: _("The hidden fleet does not match its hash."),
    fairUnchecked: _("Your browser can check the hash only over HTTPS."),
  };
  return h(
    "details",
    { class: "fairness", "data-verdict": found },
    h("summary", {}, icon(found === "fairBroken" ? "cross" : "check"), words[found]),
    h("p", {}, _("SHA-256 of the hidden fleet:"), h("code", {}, earlier ?? commitment)),
    h("p", {}, _("Its salt and layout:"), h("code", {}, proof)),
  );
}

/** @param {Game} game @param {string} proof @param {string | undefined} earlier */
async function verdict(game, proof, earlier) {
  if (!crypto.subtle) return "fairUnchecked"; // Browsers offer it only under HTTPS and on this computer.
  const digest = await crypto.subtle.digest("SHA-256", new TextEncoder().encode(proof));
  const hash = Array.from(new Uint8Array(digest), (byte) => byte.toString(16).padStart(2, "0")).join("");
  if (hash !== (earlier ?? game.commitment) || !explainsEveryShot(game, proof)) return "fairBroken";
  return earlier ? "fairProved" : "fairUnseen";
}

/** A proof is a salt, then a word such as `C3v` for each ship. @param {Game} game @param {string} proof */
function explainsEveryShot({ rules, seat, target, own }, proof) {
  const hidden = seat === HIDDEN_FLEETS_SEAT && own ? own : target; // An onlooker can sit behind the computer.
  const words = proof.split(" ").slice(1);
  if (words.length !== rules.ships.length) return false;
  return words.every((word, ship) => {
    const start = (word.charCodeAt(0) - 65) * rules.cols + Number(word.slice(1, -1)) - rules.origin;
    const cells = range(rules.ships[ship].length).map((step) => start + step * (word.endsWith("v") ? rules.cols : 1));
    return hidden.hits[ship].every((hit) => cells.includes(hit)) && !hidden.misses.some((miss) => cells.includes(miss));
  });
}

/** @param {Game} game @returns {string | undefined} */
function rememberedHash(game) {
  return new Map(browserStorage.get("hashes") ?? []).get(game.id);
}
