// A sea whose ships can be dragged and turned, by finger, mouse or keyboard.

import { ARROWS, cellName, position } from "../board/cells.js";
import { Grid } from "../board/grid.js";
import { layOver, shipDrawing } from "../board/ships.js";
import { fill, html } from "../core/dom.js";
import { announce } from "../core/messages.js";
import { _ } from "../core/text.js";

const DRAG_FROM_PX = 6;

/** @param {Rules} rules */
export function clashWarning(rules) {
  if (rules.spacing) return _("Ships may not touch in this game. Move the ones that are marked.");
  return _("Ships may not overlap. Move the ones that are marked.");
}

export class FleetEditor extends Grid {
  selected = 0;
  #wasOnAShip = false;
  /** @type {{ x: number, y: number, row: number, col: number, wasSelected: boolean, moved: boolean } | null} */
  #grip = null;

  /** @param {import("./layout.js").Layout} layout @param {() => void} onChange */
  constructor(layout, onChange) {
    super(layout.rules);
    this.layout = layout;
    this.onChange = onChange;
    this.element.classList.add("fleet-editor");
    this.handles = layout.spots.map((_spot, ship) => this.#handle(ship));
    fill(this.ships, ...this.handles);
    for (const [cell, element] of this.cells.entries()) {
      element.role = "button"; // For a screen reader on a touch screen, which can neither drag nor press arrows.
      element.ariaLabel = cellName(this.rules, cell);
      element.addEventListener("pointerdown", () => {
        this.#wasOnAShip = false;
      });
      element.addEventListener("click", (event) => this.#putAt(cell, event));
    }
    this.draw();
  }

  get isDragging() {
    return this.#grip !== null;
  }

  draw() {
    const clashes = this.layout.clashes();
    for (const [ship, handle] of this.handles.entries()) {
      const cells = this.layout.cells(ship);
      const direction = String(this.layout.spots[ship].vertical);
      // Redrawn only when it turns, since a touch ends with the element that it began on.
      if (handle.dataset.vertical !== direction) fill(handle, shipDrawing(cells.length, direction === "true"));
      handle.dataset.vertical = direction;
      layOver(handle, this.rules, cells);
      handle.classList.toggle("selected", ship === this.selected);
      handle.classList.toggle("illegal", clashes[ship].length > 0);
      handle.setAttribute("aria-label", this.#describe(ship, clashes[ship].length > 0));
    }
    this.flag("denied", this.layout.denied()[this.selected]);
    this.flag("clash", clashes.flat());
    this.centre = this.layout.cells(this.selected)[0];
  }

  /** @param {number} [pivot] */
  rotate(pivot) {
    this.layout.rotate(this.selected, pivot);
    this.#changed();
  }

  /** @param {number} ship */
  #handle(ship) {
    return html("button", {
      type: "button",
      class: "ship",
      "aria-describedby": "placing-keys",
      focus: () => this.#select(ship),
      pointerdown: (event) => this.#grab(ship, event),
      pointermove: (event) => this.#drag(event),
      pointerup: (event) => this.#release(event),
      pointercancel: (event) => this.#release(event),
      click: (event) => {
        if (event.detail) return; // Otherwise it came from Enter, Space or a screen reader.
        this.selected = ship;
        this.rotate();
      },
      keydown: (event) => this.#onKey(event),
    });
  }

  /** @param {number} ship */
  #select(ship) {
    this.selected = ship;
    this.draw();
  }

  /** @param {number} ship @param {PointerEvent} event */
  #grab(ship, event) {
    if (event.button || !event.isPrimary) return;
    this.#wasOnAShip = true;
    const { row, col } = this.layout.spots[ship];
    this.#grip = { x: event.pageX, y: event.pageY, row, col, wasSelected: ship === this.selected, moved: false };
    this.handles[ship].setPointerCapture(event.pointerId);
    this.#select(ship);
  }

  /** @param {PointerEvent} event */
  #drag(event) {
    const grip = this.#grip;
    if (!grip || !event.isPrimary) return;
    const [across, down] = [event.pageX - grip.x, event.pageY - grip.y];
    grip.moved ||= Math.hypot(across, down) > DRAG_FROM_PX;
    if (!grip.moved) return;
    const [row, col] = [grip.row + down / this.cellPx, grip.col + across / this.cellPx].map(Math.round);
    this.handles[this.selected].classList.add("lifted");
    this.layout.move(this.selected, row, col);
    this.draw();
  }

  /** @param {PointerEvent} event */
  #release(event) {
    const grip = this.#grip;
    if (!grip || !event.isPrimary) return;
    this.#grip = null;
    const handle = this.handles[this.selected];
    handle.classList.remove("lifted");
    if (grip.moved) return this.#changed();
    if (!grip.wasSelected || event.type === "pointercancel") return;
    const box = handle.getBoundingClientRect();
    this.rotate(Math.floor(Math.max(event.clientX - box.x, event.clientY - box.y) / this.cellPx));
  }

  /** @param {KeyboardEvent} event */
  #onKey(event) {
    if (event.altKey || event.ctrlKey || event.metaKey || !(event.key in ARROWS)) return;
    event.preventDefault();
    const { row, col } = this.layout.spots[this.selected];
    const [down, across] = ARROWS[event.key];
    this.layout.move(this.selected, row + down, col + across);
    this.#changed();
    this.handles[this.selected].scrollIntoView({ block: "nearest", inline: "nearest" });
  }

  /** @param {Cell} cell @param {MouseEvent} event */
  #putAt(cell, event) {
    // A touch's click goes to whatever lies there afterwards, and a ship that has turned may have uncovered this cell.
    if (this.#wasOnAShip && event.detail) return;
    const { row, col } = position(this.rules, cell);
    this.layout.move(this.selected, row, col);
    this.#changed();
  }

  #changed() {
    this.draw();
    announce(this.handles[this.selected].getAttribute("aria-label") ?? "");
    this.onChange();
  }

  /** @param {number} ship @param {boolean} isIllegal */
  #describe(ship, isIllegal) {
    const names = this.layout.cells(ship).map((cell) => cellName(this.rules, cell));
    const where = _("{ship}: {first} to {last}.", {
      ship: this.rules.ships[ship].name,
      first: names[0],
      last: names[names.length - 1],
    });
    return isIllegal ? `${where} ${clashWarning(this.rules)}` : where;
  }
}
