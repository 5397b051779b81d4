// The skill chart: for each shot, its chance of a hit against the best chance that there was.

import { clamp, html, svg } from "../dom.js";
import { percent, t } from "../text.js";

const HEIGHT = 100;

/** The slider beneath it does the same for keyboards. @param {ReviewedShot[]} shots @param {(index: number) => void} pick */
export function skillChart(shots, pick) {
  /** @param {string} name @param {number} index @param {number} chance */
  const bar = (name, index, chance) => {
    const height = Math.max(chance * HEIGHT, 1);
    return svg("rect", { class: name, x: index + 0.12, width: 0.76, y: HEIGHT - height, height });
  };
  const cursor = svg("rect", { class: "cursor", width: 1, height: HEIGHT });
  const plot = svg(
    "svg",
    { viewBox: `0 0 ${shots.length} ${HEIGHT}`, preserveAspectRatio: "none", role: "img", "aria-label": t("chart") },
    cursor,
    svg("path", { class: "rule", d: [0, HEIGHT / 2, HEIGHT].map((y) => `M0 ${y}H${shots.length}`).join("") }),
    ...shots.map((shot, index) => bar("best", index, shot.bestChance)),
    ...shots.map((shot, index) => bar(shot.ship === null ? "missed" : "struck", index, shot.chance)),
  );
  /** @param {PointerEvent} event */
  const scrub = (event) => {
    if (!event.buttons) return;
    const box = plot.getBoundingClientRect();
    pick(clamp(Math.floor(((event.clientX - box.x) / box.width) * shots.length), 0, shots.length - 1));
  };
  plot.addEventListener("pointerdown", scrub);
  plot.addEventListener("pointermove", scrub);

  const scale = html(
    "div",
    { class: "scale", "aria-hidden": "true" },
    ...[1, 0.5, 0].map((chance) => html("span", {}, percent(chance))),
  );
  /** @param {string} name @param {string} label */
  const key = (name, label) => html("span", {}, html("i", { class: name }), label);
  const legend = html(
    "p",
    { class: "legend" },
    key("struck", t("hit")),
    key("missed", t("miss")),
    key("best", t("bestShot")),
  );
  return {
    element: html("figure", { class: "chart" }, html("figcaption", {}, t("chart")), scale, plot, legend),
    /** @param {number} index */
    pointAt: (index) => cursor.setAttribute("x", String(index)),
  };
}
