// Shows the page that the address names. All state is on the server, so Reload and Back just ask for it again.

import { Refused } from "./api.js";
import { byId, fill, html } from "./dom.js";
import { clearToast } from "./messages.js";
import { gamePage } from "./pages/game.js";
import { homePage } from "./pages/home.js";
import { puzzlePage } from "./pages/puzzle.js";
import { reviewPage } from "./pages/review.js";
import { signIn, signInPage } from "./sign-in.js";
import { t } from "./text.js";
import { isHarmless } from "./widgets.js";

/** @type {[RegExp, Page][]} */
const ROUTES = [
  [/^#\/game\/(\d+)(\/place)?$/, gamePage],
  [/^#\/review\/(\d+)$/, reviewPage],
  [/^#\/puzzle$/, puzzlePage],
];

/** @type {Session | null} */
let session = null;
let pageLoad = new AbortController();

async function show() {
  pageLoad.abort();
  pageLoad = new AbortController();
  const { signal } = pageLoad;
  const root = html("div", { class: "page" });
  clearToast();
  byId("page").setAttribute("aria-busy", "true");
  try {
    await open(root, signal);
  } catch (error) {
    if (isHarmless(error)) return;
    if (!(error instanceof Refused)) throw error;
    fill(root, errorPage(error.message));
  }
  if (signal.aborted) return;
  fill(byId("page"), root);
  byId("page").removeAttribute("aria-busy");
  scrollTo(0, 0);
  root.querySelector("h1")?.focus({ preventScroll: true });
}

/** @param {HTMLElement} root @param {AbortSignal} signal */
async function open(root, signal) {
  let refusal = "";
  if (!session?.name || location.hash.startsWith("#/enter/")) ({ session, refusal } = await signIn());
  if (session.name === null || refusal) return fill(root, signInPage(session, refusal));
  for (const [pattern, page] of ROUTES) {
    const match = location.hash.match(pattern);
    if (match) return page(root, signal, ...match.slice(1));
  }
  return homePage(root, signal, session);
}

/** @param {string} reason */
function errorPage(reason) {
  const home = html("a", { class: "button primary", href: "#/" }, t("home"));
  return html("section", { class: "card notice" }, html("h1", { class: "lead", tabindex: -1 }, reason), home);
}

addEventListener("hashchange", show);
addEventListener("signed-out", () => {
  session = null;
  show();
});
show();
