// The screen of a game under way, or over: the grid to fire at, what just happened, and the player's own grid.
import { Board } from "../board/board.js";
import { isSunk } from "../board/cells.js";
import { fleetList, heatLegend, side } from "../board/views.js";
import { post } from "../core/api.js";
import { announce } from "../core/messages.js";
import { tabStorage } from "../core/storage.js";
import { _ } from "../core/text.js";
import { turnBadge } from "../ui/clock.js";
import { header } from "../ui/frame.js";
import { focusHeading, h, settle } from "../ui/view.js";
import { actions, button, newsLines, paragraphs, resultCard } from "../ui/widgets.js";
import { moveShipsButton, onwardButtons, resignButton, strangerButtons, tallyCard } from "./actions.js";
import { fairnessNote, hashButton } from "./fairness.js";
import { showShots } from "./feedback.js";
import { Targeting } from "./targeting.js";
import { TournamentNote } from "./tournament-note.js";

const ANSWER_DELAY_MS = 220; // The rival's shot lands a moment after the player's.
const WIDEST_BESIDE_BUTTONS = 12; // On a phone, a wider grid of one's own gets a line to itself.

export class Battle {
  /** @type {View} */
  #fairness = null;

  /** @param {Stage} stage @param {import("./actions.js").LiveGame} live */
  constructor(stage, live) {
    const game = live.now;
    this.stage = stage;
    this.live = live;
    this.targeting = new Targeting(live, () => this.draw());
    this.ownBoard = new Board(game.rules, game.gridTitles[1]);
    this.ownBoard.onResize = () => this.draw();
    this.tournament = new TournamentNote(live, () => this.draw());
    this.#paint();
    this.#checkFairness();
    this.targeting.shotQueue.resume();
  }

  /** @param {Game} before */
  update(before) {
    const game = this.live.now;
    this.#paint();
    showShots(this.targeting.board, before.target, game.target, 0);
    if (before.own && game.own) showShots(this.ownBoard, before.own, game.own, ANSWER_DELAY_MS);
    if (game.isRematchOffered && !before.isRematchOffered) announce(_("Your rival asks for a rematch."));
    if (game.stamp === before.stamp && game.state === before.state) return;
    const ending = game.result ? [game.result.headline, ...game.result.lines] : [game.state];
    announce([...game.news.map(({ text }) => text), ...ending].join(" "));
    if (!isDone(game) || (isDone(before) && Boolean(before.result) === Boolean(game.result))) return;
    settle();
    focusHeading(".result h2");
    this.#checkFairness();
    this.tournament.refresh();
  }

  draw() {
    const game = this.live.now;
    const advice = this.#advice;
    const kinds = [
      game.rules.cols > WIDEST_BESIDE_BUTTONS && "wide",
      game.isOwn && !game.result && !game.yourTurn && "waiting",
      (isDone(game) || !game.isOwn) && "over",
      game.tournamentId && !game.own && "event-board",
    ];
    const told = game.news.filter(({ kind }) => kind !== "prompt" || !isDone(game));
    const news = advice ? [paragraphs(advice.lines), heatLegend()] : newsLines(told);
    const notes = game.notes.map((note) => h("small", {}, note));
    const deadline = game.deadline ?? this.tournament.deadline;
    const call = game.yourTurn ? game.state : game.isRematchOffered ? _("Your rival asks for a rematch.") : "";
    const title = this.tournament.boardTitle ?? game.title;
    if (game.neverBegan) {
      const ending = h("div", { class: "narrow" }, this.#outcome(), actions(strangerButtons(game)));
      return this.stage.show(header(title, game.summary, null, call), ending);
    }
    this.targeting.paint();
    this.stage.show(
      header(title, game.summary, !game.result && turnBadge({ ...game, deadline }), call),
      h(
        "div",
        { class: ["battle", ...kinds.filter(Boolean)].join(" ") },
        this.#side(this.targeting.board, "target", game.gridTitles[0], game.target, this.targeting.fireButton()),
        h("div", { class: "outcome" }, this.#outcome(), tallyCard(game)),
        h("div", { class: "news" }, news, notes),
        game.own && this.#side(this.ownBoard, "own", game.gridTitles[1], game.own),
        actions(
          moveShipsButton(game),
          game.actions.includes("hint") && button(_("Hint"), () => this.#takeHint(), { icon: "hint" }),
          resignButton(this.live),
          strangerButtons(game),
          hashButton(game),
          !isDone(game) && this.tournament.link(),
        ),
      ),
    );
  }

  #paint() {
    const game = this.live.now;
    this.targeting.board.draw(game.target, this.#advice?.chances);
    this.targeting.board.flag("best", this.#advice?.cells ?? []);
    if (game.own) this.ownBoard.draw(game.own);
    this.draw();
  }

  /** @param {Board} board @param {string} kind @param {string} title @param {BoardState} boardState @param {View} [below] */
  #side(board, kind, title, boardState, below) {
    const { ships } = board.rules;
    const afloat = ships.filter((_each, ship) => !isSunk(board.rules, boardState, ship)).length;
    const count = h("span", { class: "afloat" }, _("{afloat} of {ships} afloat", { afloat, ships: ships.length }));
    return side(board, kind, [h("h2", {}, title), count], fleetList(board.rules, boardState), below);
  }

  #outcome() {
    const game = this.live.now;
    if (!isDone(game)) return null;
    const lines = game.news.filter(({ kind }) => kind === "prompt").map(({ text }) => text);
    const result = game.result ?? { won: false, headline: _("Your hunt is done"), lines };
    const rematch = game.isRematchOffered && h("p", { class: "call" }, _("Your rival asks for a rematch."));
    return resultCard(result, rematch, this.tournament.view(), onwardButtons(game), this.#fairness);
  }

  async #checkFairness() {
    this.#fairness = await fairnessNote(this.live.now);
    if (this.#fairness) this.draw();
  }

  /** @returns {Advice | null} */
  get #advice() {
    const { id, stamp, result } = this.live.now;
    const hint = tabStorage.get("hint");
    return hint?.id === id && hint.stamp === stamp && !result ? hint.advice : null;
  }

  async #takeHint() {
    const { id, stamp } = this.live.now;
    /** @type {Advice} */
    const advice = await post(`games/${id}/hint`);
    tabStorage.set("hint", { id, stamp, advice });
    if (stamp === this.live.now.stamp) this.targeting.suggest(advice.cells);
    this.#paint();
    announce(advice.lines.join(" "));
  }
}

/** At their own pace, a player can have sunk every ship before there is a result. @param {Game} game */
function isDone({ result, isOwn, rules, target }) {
  return result !== null || (isOwn && rules.ships.every((_each, ship) => isSunk(rules, target, ship)));
}
