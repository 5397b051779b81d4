// A puzzle, or a review's shot to try again: one position, one try, and then the reason.
import { Board } from "../board/board.js";
import { isUntried } from "../board/cells.js";
import { fleetList, heatLegend, side } from "../board/views.js";
import { load, post, withRetry } from "../core/api.js";
import { report } from "../core/errors.js";
import { rename } from "../core/router.js";
import { bePlayer } from "../core/session.js";
import { tabStorage } from "../core/storage.js";
import { _ } from "../core/text.js";
import { confirmed } from "../ui/dialogs.js";
import { header } from "../ui/frame.js";
import { focusHeading, h, settle } from "../ui/view.js";
import { actions, button, linkButton, paragraphs, resultCard } from "../ui/widgets.js";

/** @type {Page} */
export async function page({ show, signal }, path) {
  await bePlayer();
  /** @type {Puzzle} */
  let puzzle = await (path === "puzzle" ? withRetry(() => post(path), signal) : load(path, signal));
  if (signal.aborted) return;
  rename(puzzle.path);
  let isAnswering = false;
  const board = new Board(puzzle.rules, _("Opponent's Grid"), (cell) => {
    if (isUntried(puzzle.target, cell)) answer(cell).catch(report);
  });
  board.onResize = draw;

  /** @param {Cell | null} cell */
  async function answer(cell) {
    if (isAnswering || puzzle.verdict) return;
    isAnswering = true;
    tabStorage.set("answer", { path: puzzle.path, cell });
    board.flag("queued", cell === null ? [] : [cell]);
    try {
      puzzle = await withRetry(() => post(puzzle.path, { cell }), signal);
    } finally {
      isAnswering = false;
      board.flag("queued", []);
    }
    draw();
    settle();
    focusHeading(".result h2");
  }

  async function giveUp() {
    const question = puzzle.givingUpQuestion;
    if (!question || (await confirmed(question, "", _("Give up")))) await answer(null);
  }

  function draw() {
    const { rules, target, verdict } = puzzle;
    board.element.classList.toggle("armed", !verdict);
    board.draw({ ...target, latest: verdict && verdict.cell !== null ? [verdict.cell] : [] }, verdict?.chances);
    board.flag("best", verdict?.best ?? []);
    const question = [
      h("div", { class: "news" }, paragraphs(puzzle.clues)),
      button(_("Give up"), giveUp, { icon: "flag" }),
    ];
    const next = verdict && linkButton(_("Next"), verdict.next, { icon: "forward", kind: "primary" });
    const panel = h(
      "div",
      { class: "panel" },
      verdict ? resultCard({ ...verdict, won: verdict.solved }, actions(next)) : question,
    );
    const sea = side(board, "", h("h2", {}, puzzle.question), verdict ? heatLegend() : fleetList(rules, target));
    show(header(puzzle.title, puzzle.summary), h("div", { class: "split puzzle" }, sea, panel));
  }

  draw();
  // A reload keeps an answer that was on its way, and a retry's, which the server does not store.
  const earlier = tabStorage.get("answer");
  const wasReloaded = performance.getEntriesByType("navigation").some(({ name }) => name === location.href);
  if (earlier?.path === puzzle.path && wasReloaded) await answer(earlier.cell);
}
