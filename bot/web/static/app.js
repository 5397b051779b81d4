// Shows the page that the address names. All state is on the server, so Reload and Back just ask for it again.
import { load, Refused } from "./core/api.js";
import { byId, setVariables } from "./core/dom.js";
import { isHarmless } from "./core/errors.js";
import { clearToast } from "./core/messages.js";
import { followLink, here, IS_ACTIVITY, ROOT } from "./core/router.js";
import { session, signIn } from "./core/session.js";
import { _ } from "./core/text.js";
import { showTitle } from "./ui/frame.js";
import { errorNotice, signInNotice } from "./ui/notices.js";
import { draw, focusHeading, h, settle } from "./ui/view.js";

/** Each page's module, and who may open it. @type {[RegExp, string, "anybody" | "visitors" | "players"][]} */
const ROUTES = [
  [/^game\/(\d+)(\/place)?$/, "game", "anybody"],
  [/^review\/(\d+)(?:\/(\d))?$/, "review", "anybody"],
  [/^invite\/(.+)$/, "invite", "anybody"],
  [/^(puzzle(?:\/\d+)?|retry\/\d+\/\d)$/, "puzzle", "visitors"],
  [/^find$/, "find", "players"],
  [/^friend$/, "friend", "visitors"],
  [/^party$/, "new-party", "visitors"],
  [/^profile$/, "profile", "players"],
  [/^profile\/(\d+)$/, "profile", "visitors"],
  [/^leaderboard$/, "leaderboard", "visitors"],
  [/^bots$/, "ladder", "visitors"],
  [/^bots\/(\d+)$/, "bot", "visitors"],
  [/^watch$/, "watch", "visitors"],
  [/^tournament\/(\d+)$/, "tournament", "players"],
  [/^join-guests$/, "join-guests", "players"],
  [/^settings$/, "settings", "visitors"],
  [/^/, "home", "visitors"],
];

let mustSignIn = true;
let pageLoad = new AbortController();
let pageLoads = 0;
// A reload that has opened no page is never followed by another.
let mayReload = !performance.getEntriesByType("navigation").some((entry) => entry.toJSON().type === "reload");

async function show() {
  pageLoad.abort();
  pageLoad = new AbortController();
  const stage = newStage(pageLoad.signal, ++pageLoads);
  clearToast();
  byId("page").setAttribute("aria-busy", "true");
  try {
    await open(stage);
  } catch (error) {
    // It may be their own game, from a session that has ended.
    const maySignIn = session && !session.player && !session.mayBrowse && here().path.startsWith("game/");
    if (error instanceof Refused) stage.show(maySignIn ? signInNotice("") : errorNotice(error.message));
    else if (!isHarmless(error)) throw error;
  }
}

/** @param {AbortSignal} signal @param {number} key @returns {Stage} */
function newStage(signal, key) {
  return {
    signal,
    query: here().query,
    show(...views) {
      if (signal.aborted) return;
      const isNew = byId("page").hasAttribute("aria-busy");
      setVariables(byId("page"), { "least-height": `${isNew ? 0 : heightInUse()}px` });
      draw(h("div", { class: "page", key }, ...views), byId("page"));
      showTitle();
      if (!isNew) return;
      byId("page").removeAttribute("aria-busy");
      settle();
      focusHeading();
      scrollTo(0, 0);
    },
  };
}

/** If the page became shorter than this, the browser would scroll back, and move the grid under a finger. */
function heightInUse() {
  const { top, height } = byId("page").getBoundingClientRect();
  return Math.min(height, innerHeight - top);
}

/** @param {Stage} stage */
async function open(stage) {
  if (mustSignIn || location.hash.startsWith("#/")) {
    const refusal = await signIn();
    mustSignIn = false;
    if (refusal) return stage.show(signInNotice(refusal));
  }
  const { path } = here();
  const [pattern, name, audience] = ROUTES.find(([each]) => each.test(path)) ?? ROUTES[0];
  const mayOpen = { anybody: true, visitors: session.mayBrowse, players: false }[audience];
  if (!session.player && (IS_ACTIVITY || !mayOpen)) return stage.show(signInNotice(""));
  const page = await pageNamed(name);
  if (!stage.signal.aborted) await page?.(stage, ...(path.match(pattern) ?? []).slice(1));
}

/** A browser remembers that a module failed to load, so only a reload can try again. @param {string} name */
async function pageNamed(name) {
  try {
    const { page } = await import(`./pages/${name}.js`);
    mayReload = true;
    return /** @type {Page} */ (page);
  } catch {
    if (IS_ACTIVITY) throw new Refused(_("This page did not load. Close the Activity, and launch it again."));
    if (!mayReload) throw new Refused(_("This page did not load. Reload it in a few minutes."));
    await load("session"); // Until the server answers.
    location.reload();
    return null;
  }
}

document.querySelector("base")?.setAttribute("href", ROOT.href); // Or it would follow the changing address.
document.body.classList.toggle("activity", IS_ACTIVITY);
byId("page").replaceChildren();
addEventListener("click", followLink);
addEventListener("moved", show);
addEventListener("popstate", show);
addEventListener("signed-out", () => {
  mustSignIn = true;
  show();
});
show();
