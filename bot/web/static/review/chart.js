// The skill chart: for each shot, its chance of a hit against the best chance that there was.
import { _, percent } from "../core/text.js";
import { h } from "../ui/view.js";

const HEIGHT = 100;

/**
 * The slider above it does the same for keyboards.
 * @param {ReviewedShot[]} shots @param {number} current @param {(index: number) => void} pick
 */
export function skillChart(shots, current, pick) {
  /** @param {string} name @param {number} index @param {number} chance */
  const bar = (name, index, chance) => {
    const height = Math.max(chance * HEIGHT, 1);
    return h("rect", { class: name, x: index + 0.12, width: 0.76, y: HEIGHT - height, height });
  };
  /** @param {PointerEvent} event */
  const scrub = (event) => {
    const box = /** @type {Element} */ (event.currentTarget).getBoundingClientRect();
    if (event.buttons) pick(Math.floor(((event.clientX - box.x) / box.width) * shots.length));
  };
  const title = _("Each shot's chance of a hit");
  const frame = { viewBox: `0 0 ${shots.length} ${HEIGHT}`, preserveAspectRatio: "none" };
  const plot = h(
    "svg",
    { ...frame, role: "img", "aria-label": title, onPointerDown: scrub, onPointerMove: scrub },
    h("rect", { class: "cursor", x: current, width: 1, height: HEIGHT }),
    h("path", { class: "rule", d: [0, HEIGHT / 2, HEIGHT].map((y) => `M0 ${y}H${shots.length}`).join("") }),
    shots.map((shot, index) => bar("best", index, shot.bestChance)),
    shots.map((shot, index) => bar(shot.ship === null ? "missed" : "struck", index, shot.chance)),
  );
  const marks = [1, 0.5, 0].map((chance) => h("span", {}, percent(chance)));
  /** @param {string} name @param {string} label */
  const key = (name, label) => h("span", {}, h("i", { class: name }), label);
  return h(
    "figure",
    { class: "chart" },
    h("figcaption", {}, title),
    h("div", { class: "scale", "aria-hidden": "true" }, marks),
    plot,
    h("p", { class: "legend" }, key("struck", _("Hit")), key("missed", _("Miss")), key("best", _("Best shot"))),
  );
}
