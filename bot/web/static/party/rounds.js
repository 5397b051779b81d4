// The screen of a party under way, or over: one tap picks, and all shots land together.
import { cellName, isUntried } from "../board/cells.js";
import { side, stepper } from "../board/views.js";
import { withRetry } from "../core/api.js";
import { clamp } from "../core/dom.js";
import { report } from "../core/errors.js";
import { announce, clearToast } from "../core/messages.js";
import { playSound } from "../core/sounds.js";
import { browserStorage } from "../core/storage.js";
import { _ } from "../core/text.js";
import { begin } from "../game/beginning.js";
import { showShots } from "../game/feedback.js";
import { shareButton } from "../game/links.js";
import { turnBadge } from "../ui/clock.js";
import { header } from "../ui/frame.js";
import { focusHeading, h, settle } from "../ui/view.js";
import { actions, button, linkButton, newsLines, resultCard } from "../ui/widgets.js";
import { blockButton } from "./blocking.js";
import { eveningLines, removeButton } from "./evening.js";
import { leaveButton } from "./leaving.js";
import { playerList } from "./players.js";
import { rulesWithOwners, Sea, seaAfter } from "./sea.js";

const URGENT_S = 10;

export class Rounds {
  #isSending = false;

  /** @param {Stage} stage @param {import("../core/live.js").Live<Party>} live */
  constructor(stage, live) {
    this.stage = stage;
    this.live = live;
    this.replayed = live.now.round;
    this.sea = new Sea(rulesWithOwners(live.now), _("The sea"), (cell) => this.#pick(cell));
    this.#draw();
    this.#send();
  }

  /** @param {Party} before */
  update(before) {
    const party = this.live.now;
    const hasLanded = party.round !== before.round;
    if (hasLanded) this.replayed = party.round;
    this.#draw();
    if (hasLanded) {
      showShots(this.sea, before.sea, party.sea, 0);
      const { ownNews = [], news = [] } = party.rounds.at(-1) ?? {};
      announce([...[...ownNews, ...news].map(({ text }) => text), party.state].join(" "));
    } else if (party.isLastCall && !before.isLastCall && party.yourTurn) {
      playSound("turn");
      announce(party.state);
    }
    if (hasLanded || Boolean(party.result) !== Boolean(before.result)) settle();
    if (party.result && !before.result) focusHeading(".result h2");
  }

  #draw() {
    const party = this.live.now;
    const round = party.result ? party.rounds[this.replayed - 1] : party.rounds[0];
    const pick = this.#unsent?.cell ?? party.pick;
    const hasSea = party.owners.length > 0 && (party.round > 0 || !party.result);
    if (hasSea)
      this.sea.drawRound(party, party.result ? seaAfter(party, this.replayed) : party.sea, round?.landings ?? []);
    this.sea.element.classList.toggle("armed", party.actions.includes("pick"));
    this.sea.flag(this.#unsent ? "queued" : "aimed", pick === null ? [] : [pick]);
    this.sea.flag(this.#unsent ? "aimed" : "queued", []);
    const heading = party.result ? _("Round {number}", { number: this.replayed }) : this.#instruction(pick);
    const replay =
      party.actions.includes("replay") && stepper(this.replayed, party.round, heading, (to) => this.#replay(to));
    const news = round ? newsLines(round.news) : h("p", {}, party.howTo);
    const panel = h(
      "div",
      { class: "panel" },
      party.result && resultCard(party.result, this.#onwards()),
      h("div", { class: "news own-news" }, newsLines(round?.ownNews ?? [])),
      !party.actions.includes("pick") && eveningLines(party),
      playerList(party),
      hasSea && h("div", { class: "news others-news" }, news, party.wounded && h("small", {}, party.wounded)),
      leaveButton(party),
      removeButton(this.live),
      blockButton(party),
    );
    this.stage.show(
      header(party.title, "", !party.result && turnBadge(party, URGENT_S), party.yourTurn ? party.state : ""),
      h("div", { class: "split party" }, hasSea && side(this.sea, "", h("h2", {}, heading), replay), panel),
    );
  }

  /** @param {Cell | null} pick */
  #instruction(pick) {
    const party = this.live.now;
    if (!party.actions.includes("pick")) return _("The sea");
    if (pick === null && party.isLastCall) return _("Most have picked. Tap a cell now.");
    if (pick === null) return _("Tap a cell. The ships are yours.");
    return _("You picked {cell}. You can change it.", { cell: cellName(party.rules, pick) });
  }

  #onwards() {
    const { id, actions: allowed, isRematchOffered } = this.live.now;
    const label = isRematchOffered ? _("Join the next party") : _("Play again");
    return actions(
      allowed.includes("again") &&
        button(label, () => begin(`parties/${id}/again`), { icon: "rotate", kind: "primary" }),
      allowed.includes("again") && allowed.includes("replay") && shareButton(id),
      linkButton(_("More to play"), "./"),
    );
  }

  /** @param {number} round */
  #replay(round) {
    this.replayed = clamp(round, 0, this.live.now.round);
    this.#draw();
  }

  /** A pick that has had no answer yet. It outlasts its tab, but not its round. @returns {{ round: number, cell: Cell } | null} */
  get #unsent() {
    const { round, result } = this.live.now;
    const pick = browserStorage.get(this.#storageKey);
    return pick?.round === round && !result ? pick : null;
  }

  get #storageKey() {
    return `pick.${this.live.now.id}.${this.live.now.seat}`;
  }

  /** @param {Cell} cell */
  #pick(cell) {
    const party = this.live.now;
    if (!party.actions.includes("pick") || !isUntried(party.sea, cell)) return;
    clearToast();
    browserStorage.set(this.#storageKey, { round: party.round, cell });
    this.#draw();
    this.#send();
  }

  /** One request at a time, so that the last tap is the one that stands. */
  async #send() {
    if (this.#isSending) return;
    this.#isSending = true;
    const { id } = this.live.now;
    for (let pick = this.#unsent; pick; pick = this.#unsent) {
      const sent = pick;
      try {
        await withRetry(() => this.live.act(`parties/${id}/pick`, sent));
      } catch (error) {
        // If its shot has landed, only the answer was lost.
        if (isUntried(this.live.now.sea, sent.cell)) report(error);
      }
      if (JSON.stringify(browserStorage.get(this.#storageKey)) === JSON.stringify(sent))
        browserStorage.set(this.#storageKey, null);
      this.#draw();
    }
    this.#isSending = false;
  }
}
