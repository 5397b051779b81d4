// The screen for arranging a fleet. Each legal layout is stored at once, so a reload loses nothing.

import { withRetry } from "../api.js";
import { fill, html } from "../dom.js";
import { announce } from "../messages.js";
import { t } from "../text.js";
import { button, countdown, header, report } from "../widgets.js";
import { resignButton } from "./actions.js";
import { FleetEditor } from "./fleet-editor.js";
import { Layout } from "./layout.js";

export class Placing {
  /** @type {Promise<void> | null} */
  #saving = null;

  /** @param {HTMLElement} root @param {import("./live-game.js").LiveGame} live */
  constructor(root, live) {
    const { game } = live;
    this.live = live;
    this.editor = new FleetEditor(this.#stored(), () => this.#changed());
    this.badge = html("div", { class: "turn" });
    this.waiting = html("p", { class: "badge" });
    this.problem = html("p", { class: "problem" });
    const isDuel = game.status === "placing";
    this.done = button(t(isDuel ? "ready" : "start"), () => this.#finish(), { icon: "check", kind: "primary wide" });
    const heading = html("div", { class: "heading" }, html("h2", {}, t("placeFleet")), this.editor.zoomButton);
    const controls = html(
      "div",
      { class: "panel controls" },
      html("p", { class: "help" }, t("placingByTouch")),
      html("p", { class: "help keys", id: "placing-keys" }, t("placingByKeys")),
      html(
        "div",
        { class: "actions" },
        button(t("rotate"), () => this.editor.rotate(), { icon: "rotate" }),
        button(t("shuffle"), () => this.#shuffle(), { icon: "shuffle" }),
      ),
      this.problem,
      this.waiting,
      html("div", { class: "actions" }, this.done, isDuel && resignButton(live)),
    );
    const sea = html("section", { class: "side" }, heading, this.editor.element);
    fill(root, header(game.title, game.summary, this.badge), html("div", { class: "split" }, sea, controls));
    this.#draw();
  }

  /** Takes over a layout that was stored elsewhere, unless the player is in the middle of one. @param {Game} before */
  update(before) {
    const movedElsewhere = JSON.stringify(before.own?.ships) !== JSON.stringify(this.live.game.own?.ships);
    if (movedElsewhere && !this.#saving && !this.editor.isDragging) this.#showStored();
    if (before.state !== this.live.game.state) announce(this.live.game.state);
    this.#draw();
  }

  #stored() {
    return new Layout(this.live.game.rules, this.live.game.own?.ships ?? []);
  }

  #showStored() {
    this.editor.layout = this.#stored();
    this.editor.draw();
  }

  #draw() {
    const { game } = this.live;
    const { isLegal } = this.editor.layout;
    fill(this.badge, game.status === "placing" && countdown(game.secondsLeft ?? 0));
    this.problem.textContent = isLegal ? "" : t(game.rules.spacing ? "shipsTouch" : "shipsOverlap");
    this.done.disabled = !isLegal;
    this.done.hidden = game.status === "placing" && !game.actions.includes("ready");
    this.waiting.hidden = !this.done.hidden;
    this.waiting.textContent = game.state;
  }

  #changed() {
    this.#draw();
    this.#save().catch(report);
  }

  #save() {
    this.#saving ??= this.#storeLatest().finally(() => {
      this.#saving = null;
    });
    return this.#saving;
  }

  /** One request at a time, so that an older layout never lands after a newer one. */
  async #storeLatest() {
    let sent = JSON.stringify(this.#stored());
    while (this.editor.layout.isLegal && JSON.stringify(this.editor.layout) !== sent) {
      const ships = this.editor.layout.toJSON();
      await withRetry(() => this.live.act("place", { ships }));
      sent = JSON.stringify(ships);
    }
  }

  async #shuffle() {
    await this.#saving;
    await this.live.act("shuffle");
    this.#showStored();
    this.#draw();
  }

  async #finish() {
    await this.#save();
    if (this.live.game.status === "placing") await this.live.act("ready");
    else location.replace(`#/game/${this.live.game.id}`);
  }
}
