// What a tournament's game says about its tournament: the player's progress, the deadline, and the way on.
import { load } from "../core/api.js";
import { report } from "../core/errors.js";
import { poll } from "../core/live.js";
import { _ } from "../core/text.js";
import { turnBadge } from "../ui/clock.js";
import { h, settle } from "../ui/view.js";
import { actions, button, linkButton, paragraphs } from "../ui/widgets.js";
import { begin } from "./beginning.js";

const WAITING_FOR_NEXT_MS = 5000;

export class TournamentNote {
  /** @type {Tournament | null} */
  #standing = null;
  #isPolling = false;
  #countsThisGame = false; // Whether the standing was asked for after the game's end.

  /** @param {import("./actions.js").LiveGame} live @param {() => void} onChange */
  constructor(live, onChange) {
    this.live = live;
    this.onChange = onChange;
    this.refresh();
  }

  get deadline() {
    return this.#standing?.deadline ?? null;
  }

  /** A board of a race or a league is called after its event. */
  get boardTitle() {
    return this.#standing?.hasBoards ? this.#standing.title : null;
  }

  refresh() {
    const { now: game, signal } = this.live;
    if (!game.tournamentId) return;
    /** @param {Tournament} standing */
    const hear = (standing) => {
      const isAfterEnd = game.result !== null;
      if (this.#countsThisGame && !isAfterEnd) return; // It was overtaken.
      if (isAfterEnd && !this.#countsThisGame) settle(); // The note pushes the result's buttons down.
      this.#countsThisGame = isAfterEnd;
      this.#standing = standing;
      this.onChange();
    };
    load(`tournaments/${game.tournamentId}`, signal).then(hear, report);
    // The next game of a series is set a moment after this one's end.
    if (game.result && !this.#isPolling) poll(`tournaments/${game.tournamentId}`, WAITING_FOR_NEXT_MS, signal, hear);
    this.#isPolling ||= game.result !== null;
  }

  link() {
    const { tournamentId } = this.live.now;
    return tournamentId && linkButton(_("My standing"), `tournament/${tournamentId}`, { icon: "trophy" });
  }

  view() {
    const standing = this.#standing;
    if (!standing || (this.live.now.result && !this.#countsThisGame)) return null;
    const lines = standing.actions.includes("quit") ? standing.progress : [standing.about, ...standing.progress];
    const label = standing.hasBoards ? _("Next board") : _("Next game");
    const next = button(label, () => begin(`tournaments/${standing.id}/play`), { kind: "primary" });
    return h(
      "div",
      { class: "tournament-note" },
      !standing.hasBoards && h("h3", {}, standing.title),
      paragraphs(lines),
      actions(standing.actions.includes("play") && next, this.link()),
      standing.deadline !== null && turnBadge({ ...standing, yourTurn: false }),
    );
  }
}
