// Steps through a finished game, with each position's heat map and the skill chart.
import { Board } from "../board/board.js";
import { cellName } from "../board/cells.js";
import { heatLegend, side, stepper } from "../board/views.js";
import { load } from "../core/api.js";
import { clamp } from "../core/dom.js";
import { announce } from "../core/messages.js";
import { go } from "../core/router.js";
import { session } from "../core/session.js";
import { tabStorage } from "../core/storage.js";
import { _ } from "../core/text.js";
import { playAgainButton, tallyCard } from "../game/actions.js";
import { fairnessNote } from "../game/fairness.js";
import { shareButton } from "../game/links.js";
import { skillChart } from "../review/chart.js";
import { HeatMaps } from "../review/heat-maps.js";
import { header } from "../ui/frame.js";
import { h } from "../ui/view.js";
import { actions, button, figureList, linkButton } from "../ui/widgets.js";

/** @type {Page} */
export async function page({ show, signal }, id, seat = "0") {
  /** @type {Game | Party} */
  const shared = await load(`games/${id}`, signal);
  // A party's own page has its replay, and somebody who never fired has nothing to review.
  if (shared.kind === "party" || !wasFiredAt(shared.isOwn || seat === "0" ? shared.target : shared.own)) {
    return go(`game/${id}`, { replace: true });
  }
  /** @type {Review} */
  const review = await load(`games/${id}/review?seat=${seat}`, signal);
  const { game, shots } = review;
  const place = tabStorage.get("review");
  let current = place?.id === id && place.seat === game.seat ? place.shot : 0;
  const board = new Board(game.rules, game.gridTitles[0]);
  const heatMaps = new HeatMaps(id, game.seat, signal, draw);
  const fairness = await fairnessNote(game);
  const title = () => _("Shot {number} of {shots}", { number: current + 1, shots: shots.length });
  board.onResize = draw;

  /** @param {number} index */
  function goTo(index) {
    current = clamp(index, 0, shots.length - 1);
    tabStorage.set("review", { id, seat: game.seat, shot: current });
    board.centre = shots[current].cell;
    draw();
    board.bringIntoSight(board.centre);
    announce(`${title()}. ${shots[current].comments.join(" ")}`);
  }

  function draw() {
    const shot = shots[current];
    const [played, better] = shot.comments;
    board.draw(boardBefore(game.rules, shots, shot), heatMaps.before(shot.volley));
    board.flag("best", [shot.bestCell]);
    const told = h("p", { class: `told ${shot.ship === null ? "miss" : "hit"}` }, played);
    const comment = h("div", { class: "news" }, told, h("p", { class: "told best" }, better));
    const sea = side(board, "", h("h2", {}, title()), heatLegend(), stepper(current, shots.length - 1, title(), goTo));
    const panel = h("div", { class: "panel" }, comment, summary(review, current, goTo), onwards(review), fairness);
    const top = header(_("Review"), `${game.title} · ${game.summary}`);
    show(top, tallyCard(game), h("div", { class: "split review" }, sea, panel));
  }

  /** @param {KeyboardEvent} event */
  const onKey = (event) => {
    const step = { ArrowLeft: -1, ArrowRight: 1 }[event.key];
    if (step && !event.defaultPrevented && !event.altKey && !(event.target instanceof HTMLInputElement))
      goTo(current + step);
  };
  addEventListener("keydown", onKey, { signal });
  draw();
}

/** @param {Review} review @param {number} current @param {(index: number) => void} goTo */
function summary({ game, figures, shots, costliest }, current, goTo) {
  const mistakes = costliest.map((index) => {
    const showIt = () => {
      goTo(index);
      scrollTo(0, 0);
    };
    return button(`${index + 1}. ${cellName(game.rules, shots[index].cell)}`, showIt, { kind: "slim" });
  });
  return h(
    "section",
    { class: "card summary" },
    figureList(figures),
    skillChart(shots, current, goTo),
    mistakes.length > 0 && h("div", { class: "mistakes" }, h("h3", {}, _("Costliest shots:")), mistakes),
  );
}

/** @param {Review} review */
function onwards({ game, costliest }) {
  const hasOtherSide = !game.isOwn && wasFiredAt(game.own);
  return actions(
    game.isOwn && costliest.length > 0 && linkButton(_("Retry"), `retry/${game.id}/1`, { icon: "hint" }),
    playAgainButton(game),
    game.actions.includes("share") && shareButton(game.id),
    hasOtherSide && linkButton(_("The other side"), `review/${game.id}/${1 - game.seat}`),
    linkButton(_("The result"), `game/${game.id}`),
    !game.isOwn && session.mayBrowse && linkButton(_("Play"), "./", { kind: "primary" }),
  );
}

/** @param {BoardState | null} boardState */
function wasFiredAt(boardState) {
  return Boolean(boardState?.latest.length);
}

/** What the player knew when they chose `shot`. @param {Rules} rules @param {ReviewedShot[]} shots @param {ReviewedShot} shot */
function boardBefore(rules, shots, shot) {
  const earlier = shots.filter(({ volley }) => volley < shot.volley);
  /** @param {number | null} ship */
  const cellsOn = (ship) =>
    earlier
      .filter((fired) => fired.ship === ship)
      .map(({ cell }) => cell)
      .sort((a, b) => a - b);
  return {
    hits: rules.ships.map((_each, ship) => cellsOn(ship)),
    misses: cellsOn(null),
    cleared: [],
    ships: [],
    latest: [shot.cell],
  };
}
