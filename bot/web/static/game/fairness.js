// Checks, without trusting the server, that the hidden fleet stayed where its hash said it was.

import { html, range } from "../dom.js";
import { browserStorage } from "../storage.js";
import { t } from "../text.js";
import { icon } from "../widgets.js";

const HASHES_KEPT = 100;

/** Keeps the first hash seen, which the server shows before the first shot. @param {Game} game */
export function rememberHash(game) {
  if (!game.commitment || game.result || rememberedHash(game)) return;
  const kept = browserStorage.get("hashes") ?? [];
  browserStorage.set("hashes", [[game.id, game.commitment], ...kept].slice(0, HASHES_KEPT));
}

/** @param {Game} game */
export function fairnessNote(game) {
  const { commitment, proof } = game;
  if (!commitment || !proof) return null;
  const earlier = rememberedHash(game);
  const summary = html("summary");
  const note = html(
    "details",
    { class: "fairness", hidden: true },
    summary,
    html("p", {}, t("hash"), html("code", {}, earlier ?? commitment)),
    html("p", {}, t("proof"), html("code", {}, proof)),
  );
  verdict(game, proof, earlier).then((found) => {
    summary.append(icon(found === "fairBroken" ? "cross" : "check"), t(found));
    note.dataset.verdict = found;
    note.hidden = false;
  });
  return note;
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
function explainsEveryShot({ rules, target }, proof) {
  const words = proof.split(" ").slice(1);
  if (words.length !== rules.ships.length) return false;
  return words.every((word, ship) => {
    const start = (word.charCodeAt(0) - 65) * rules.cols + Number(word.slice(1, -1)) - rules.origin;
    const cells = range(rules.ships[ship].length).map((step) => start + step * (word.endsWith("v") ? rules.cols : 1));
    return target.hits[ship].every((hit) => cells.includes(hit)) && !target.misses.some((miss) => cells.includes(miss));
  });
}

/** @param {Game} game @returns {string | undefined} */
function rememberedHash(game) {
  return new Map(browserStorage.get("hashes") ?? []).get(game.id);
}
