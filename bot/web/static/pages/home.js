// The player's games, the ways to start another, and their record.

import { get, post, withRetry } from "../api.js";
import { position } from "../board/cells.js";
import { fill, html, range, svg } from "../dom.js";
import { openNewGame, turnBadge } from "../game/actions.js";
import { signOut } from "../sign-in.js";
import { t } from "../text.js";
import { button, figureList, icon, report, whileBusy } from "../widgets.js";
import { newGameForm } from "./new-game.js";

const REFRESH_MS = 15_000;

/** @param {HTMLElement} root @param {AbortSignal} signal @param {Session} session */
export async function homePage(root, signal, session) {
  /** @type {() => Promise<Home>} */
  const load = () => withRetry(() => get("home"), signal);
  const home = await load();
  const games = html("section", { class: "games" });
  drawGames(games, home.games);
  document.title = t("battleship");
  fill(
    root,
    html(
      "header",
      { class: "bar" },
      html("img", { src: "static/icon.svg", alt: "", width: 40, height: 40 }),
      html(
        "div",
        { class: "titles" },
        html("h1", { tabindex: -1 }, t("battleship")),
        !session.local && html("p", {}, html("bdi", {}, session.name)),
      ),
      button(t("signOut"), signOut, { kind: "slim" }),
    ),
    html(
      "div",
      { class: "home" },
      html("div", { class: "column" }, games, newGameForm(home.form)),
      html("div", { class: "column" }, tiles(), record(home)),
    ),
  );

  const refresh = () => {
    if (document.hidden || games.contains(document.activeElement)) return;
    load().then((latest) => drawGames(games, latest.games), report);
  };
  const timer = setInterval(refresh, REFRESH_MS);
  signal.addEventListener("abort", () => clearInterval(timer));
  document.addEventListener("visibilitychange", refresh, { signal });
}

/** @param {HTMLElement} section @param {GameCard[]} games */
function drawGames(section, games) {
  const entries = games.map((game) => {
    const words = html(
      "span",
      { class: "words" },
      html("strong", {}, game.title),
      html("small", {}, game.summary),
      turnBadge(game),
    );
    return html(
      "li",
      {},
      html("a", { class: "card entry", href: `#/game/${game.id}` }, thumbnail(game), words, icon("forward")),
    );
  });
  section.hidden = !games.length;
  fill(section, html("h2", {}, t("yourGames")), html("ul", {}, ...entries));
}

/** @param {GameCard} game */
function thumbnail({ rules, target }) {
  /** @param {string} name @param {Cell[]} cells */
  const dots = (name, cells) => {
    const places = cells.map((cell) => position(rules, cell));
    return svg("path", { class: name, d: places.map(({ row, col }) => `M${col + 0.5} ${row + 0.5}h0`).join("") });
  };
  const attributes = {
    class: "thumbnail",
    viewBox: `-.5 -.5 ${rules.cols + 1} ${rules.rows + 1}`,
    "aria-hidden": "true",
  };
  const lines = [
    ...range(rules.rows + 1).map((row) => `M0 ${row}H${rules.cols}`),
    ...range(rules.cols + 1).map((col) => `M${col} 0V${rules.rows}`),
  ];
  return svg(
    "svg",
    attributes,
    svg("path", { class: "lines", d: lines.join("") }),
    dots("misses", target.misses),
    dots("hits", target.hits.flat()),
  );
}

function tiles() {
  /** @param {import("../widgets.js").Icon} name @param {string} title @param {string} detail */
  const face = (name, title, detail) => [icon(name), html("strong", {}, title), html("small", {}, detail)];
  const daily = html(
    "button",
    { type: "button", class: "card tile" },
    ...face("calendar", t("daily"), t("dailyPitch")),
  );
  daily.addEventListener("click", () => whileBusy(daily, async () => openNewGame(await post("daily"))));
  const puzzles = html(
    "a",
    { class: "card tile", href: "#/puzzle" },
    ...face("hint", t("puzzles"), t("puzzleQuestion")),
  );
  return html("div", { class: "tiles" }, daily, puzzles);
}

/** @param {Home} home */
function record({ record: figures, finished }) {
  const entries = finished.map(({ id, title, date, won }) => {
    const result = html("span", { class: won ? "badge won" : "badge" }, t(won ? "won" : "lost"));
    return html(
      "li",
      {},
      html("a", { href: `#/game/${id}` }, html("span", {}, title), html("small", {}, date), result),
    );
  });
  return html(
    "section",
    { class: "card" },
    html("h2", {}, t("yourRecord")),
    figureList(figures),
    entries.length > 0 && html("ul", { class: "past" }, ...entries),
  );
}
