// Saying something in a duel or a party. Both the button and what is said float, so that neither moves the grid.
import { get, post } from "../core/api.js";
import { html } from "../core/dom.js";
import { _ } from "../core/text.js";
import { ask } from "../ui/dialogs.js";
import { icon } from "../ui/icons.js";
import { embedded, h } from "../ui/view.js";
import { paragraphs, pressing } from "../ui/widgets.js";

const SHOWN_MS = 5000;
const SHOWN_AT_ONCE = 2;

export class ReactionControls {
  #bubbles = html("div", { class: "said", role: "status" });
  /** The socket repeats everybody's latest. @type {Set<string>} */
  #shown = new Set();

  /** @param {string} gameId @param {AbortSignal} signal */
  constructor(gameId, signal) {
    this.gameId = gameId;
    /** @param {any} event */
    const hear = ({ detail }) => detail.gameId === gameId && this.#show(detail.said);
    addEventListener("said", hear, { signal });
  }

  view() {
    const label = _("Say something");
    const onClick = pressing(() => this.#choose());
    const properties = { type: "button", class: "round say", "aria-label": label, title: label, onClick };
    return [h("button", properties, icon("speech")), embedded(this.#bubbles)];
  }

  async #choose() {
    /** @type {Reactions} */
    const { said, choices } = await get(`games/${this.gameId}/reactions`);
    const lines = said.length ? said.map(({ line }) => line) : [_("Nobody has said anything yet.")];
    const reaction = await ask(_("Say something"), paragraphs(lines), choices, _("Close"), "");
    if (reaction) this.#show((await post(`games/${this.gameId}/react`, { reaction })).said);
  }

  /** @param {Said[]} said */
  #show(said) {
    for (const { line, number } of said) {
      const key = `${number} ${line}`;
      if (this.#shown.has(key)) continue;
      this.#shown.add(key);

      const bubble = html("p", { class: "message" }, line);
      this.#bubbles.append(bubble);
      if (this.#bubbles.children.length > SHOWN_AT_ONCE) this.#bubbles.firstElementChild?.remove();
      setTimeout(() => bubble.remove(), SHOWN_MS);
    }
  }
}
