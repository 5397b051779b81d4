// The screen for arranging a fleet. Each legal layout is stored at once, so a reload loses nothing.
import { side } from "../board/views.js";
import { withRetry } from "../core/api.js";
import { report } from "../core/errors.js";
import { announce } from "../core/messages.js";
import { go } from "../core/router.js";
import { _ } from "../core/text.js";
import { clock } from "../ui/clock.js";
import { header } from "../ui/frame.js";
import { h } from "../ui/view.js";
import { actions, button } from "../ui/widgets.js";
import { resignButton } from "./actions.js";
import { clashWarning, FleetEditor } from "./fleet-editor.js";
import { Layout } from "./layout.js";

export class Placing {
  /** @type {Promise<void> | null} */
  #saving = null;

  /** @param {Stage} stage @param {import("./actions.js").LiveGame} live */
  constructor(stage, live) {
    this.stage = stage;
    this.live = live;
    this.editor = new FleetEditor(this.#stored(), () => this.#changed());
    this.editor.onResize = () => this.#draw();
    this.#draw();
  }

  /** Takes over a layout that was stored elsewhere, unless the player is in the middle of one. @param {Game} before */
  update(before) {
    const game = this.live.now;
    const movedElsewhere = JSON.stringify(before.own?.ships) !== JSON.stringify(game.own?.ships);
    if (movedElsewhere && !this.#saving && !this.editor.isDragging) this.#showStored();
    if (before.state !== game.state) announce(game.state);
    this.#draw();
  }

  #stored() {
    return new Layout(this.live.now.rules, this.live.now.own?.ships ?? []);
  }

  #showStored() {
    this.editor.layout = this.#stored();
    this.editor.draw();
  }

  #draw() {
    const game = this.live.now;
    const { isLegal } = this.editor.layout;
    const needsReady = game.status === "placing";
    const isWaiting = needsReady && !game.actions.includes("ready");
    const label = { placing: _("Ready"), challenge: _("Done") }[String(game.status)] ?? _("Start the battle");
    const done = button(label, () => this.#finish(), { icon: "check", kind: "primary wide", disabled: !isLegal });
    const keys = _("With a keyboard, Tab picks a ship, the arrow keys move it, and Enter turns it.");
    const controls = h(
      "div",
      { class: "panel controls" },
      h("p", { class: "help" }, _("Drag a ship to move it. Tap the selected ship to turn it.")),
      h("p", { class: "help keys", id: "placing-keys" }, keys),
      actions(
        button(_("Rotate"), () => this.editor.rotate(), { icon: "rotate" }),
        button(_("Shuffle"), () => this.#shuffle(), { icon: "shuffle" }),
      ),
      h("p", { class: "problem" }, isLegal ? null : clashWarning(game.rules)),
      isWaiting && h("p", { class: "badge" }, game.state),
      actions(!isWaiting && done, needsReady && resignButton(this.live)),
      game.notes.map((note) => h("small", {}, note)),
    );
    const sea = side(this.editor, "", h("h2", {}, _("Place your fleet")));
    const call = needsReady && game.actions.includes("ready") ? game.state : "";
    this.stage.show(
      header(game.title, game.summary, game.deadline !== null && clock(game.deadline), call),
      h("div", { class: "split" }, sea, controls),
    );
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
      await withRetry(() => this.live.act(`${this.live.path}/place`, { ships }));
      sent = JSON.stringify(ships);
    }
  }

  async #shuffle() {
    await this.#saving;
    await this.live.act(`${this.live.path}/shuffle`);
    this.#showStored();
    this.#draw();
  }

  async #finish() {
    await this.#save();
    const { id, status, actions } = this.live.now;
    if (actions.includes("ready")) await withRetry(() => this.live.act(`${this.live.path}/ready`));
    if (status !== "placing") go(`game/${id}`, { replace: true });
  }
}
