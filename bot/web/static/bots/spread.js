// How many of a bot's boards took how many guesses. Places are percentages, so that no text is stretched.
import { h } from "../ui/view.js";

const GUESSES_BETWEEN_TICKS = 20;
const LOWEST_BAR = 2; // So that one board in a thousand can be seen.

/** @param {Spread} spread */
export function spreadChart({ title, legend, inWords, bars }) {
  const tallest = Math.max(...bars.map(({ boards }) => boards));
  const width = 100 / bars.length;
  const columns = bars.map(({ boards }, index) => {
    const height = Math.max((100 * boards) / tallest, LOWEST_BAR);
    const box = { x: `${index * width}%`, width: `${0.85 * width}%`, y: `${100 - height}%`, height: `${height}%` };
    return boards > 0 && h("rect", { class: "struck", ...box });
  });
  const ticks = bars.map(({ most }, index) => {
    const place = { x: `${(index + 1) * width}%`, y: "100%", dy: 11, "text-anchor": "middle" };
    return most % GUESSES_BETWEEN_TICKS === 0 && h("text", { ...place, fill: "currentColor", "font-size": 11 }, most);
  });
  const axis = h("line", { class: "rule", x2: "100%", y1: "100%", y2: "100%" });
  return h(
    "figure",
    { class: "chart graph" },
    h("figcaption", {}, title),
    h("div", { class: "scale", "aria-hidden": "true" }, h("span", {}, tallest), h("span", {}, 0)),
    h("svg", { role: "img", "aria-label": `${legend}. ${inWords}` }, axis, columns, ticks),
    h("p", { class: "legend" }, legend),
  );
}
