// The address of what is on screen, relative to the site's root.

export const ROOT = new URL("../../../", import.meta.url);
export const IS_ACTIVITY = new URLSearchParams(location.search).has("frame_id");

/** An Activity must keep the address that Discord gave it, so it has its own. */
let activityAddress = new URL(ROOT);

export function here() {
  const address = IS_ACTIVITY ? activityAddress : new URL(location.href);
  return { path: address.pathname.slice(ROOT.pathname.length), query: address.searchParams };
}

/** @param {string} path */
export function go(path, { replace = false } = {}) {
  rename(path, { replace });
  dispatchEvent(new Event("moved"));
}

/** Changes the address, and not the screen. @param {string} path */
export function rename(path, { replace = true } = {}) {
  const address = new URL(path, ROOT);
  if (IS_ACTIVITY) activityAddress = address;
  else if (replace || address.href === location.href) history.replaceState(null, "", address);
  else history.pushState(null, "", address);
}

/** A link within the site loads no new document. @param {MouseEvent} event */
export function followLink(event) {
  const link = event.target instanceof Element ? event.target.closest("a") : null;
  const wantsATab = !IS_ACTIVITY && (event.ctrlKey || event.metaKey || event.shiftKey);
  if (!link || link.target || wantsATab || !link.href.startsWith(ROOT.href)) return;
  event.preventDefault();
  go(link.href);
}
