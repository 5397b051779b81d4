// Talks to the server. Every address is relative, so the site works under any host and path.
import { showOffline } from "./messages.js";
import { tabStorage } from "./storage.js";
import { _ } from "./text.js";

const TIMEOUT_MS = 30_000;
const FIRST_PAUSE_MS = 300;
const LONGEST_PAUSE_MS = 3000;
const KEY_LIFE_MS = 600_000;

/** The server said no, and nothing has changed. */
export class Refused extends Error {}

/** No answer came, so the request may or may not have been applied. */
export class Unreachable extends Error {}

/** The server asks for patience, and says why. */
class TryLater extends Unreachable {}

/** The session has ended, or is now somebody else's. */
export class SignedOut extends Error {}

/** Who this tab takes itself to be. `secret` is an Activity's session, where there is no cookie. */
export const identity = { player: "", secret: "" };

let clockOffsetS = 0;

/** By the server's clock, in seconds. */
export function serverTime() {
  return Date.now() / 1000 + clockOffsetS;
}

/** @param {string} path @returns {Promise<any>} */
export function get(path) {
  return request(path, {}, {});
}

/** @param {string} path @param {object} body @param {Record<string, string>} headers @returns {Promise<any>} */
export function post(path, body = {}, headers = {}) {
  const options = { method: "POST", body: JSON.stringify(body), keepalive: true };
  return request(path, options, { "Content-Type": "application/json", ...headers });
}

/** Begins a game. Until an answer has come, asking again gets the same game. @param {string} path @param {object} body */
export async function postOnce(path, body = {}) {
  const asked = JSON.stringify([path, body]);
  const earlier = tabStorage.get("unanswered");
  const isRepeat = earlier?.asked === asked && Date.now() - earlier.at < KEY_LIFE_MS;
  const attempt = isRepeat ? earlier : { asked, at: Date.now(), key: `${Date.now()}${Math.random()}` };
  tabStorage.set("unanswered", attempt);
  try {
    const answer = await post(path, body, { "Idempotency-Key": attempt.key });
    tabStorage.set("unanswered", null);
    return answer;
  } catch (error) {
    if (!(error instanceof Unreachable)) tabStorage.set("unanswered", null);
    throw error;
  }
}

/** A page's content, however long it takes. @param {string} path @param {AbortSignal} [signal] */
export function load(path, signal) {
  return withRetry(() => get(path), signal);
}

/**
 * Repeats a request until the server answers. It must be one that is safe to repeat.
 * @template Answer
 * @param {() => Promise<Answer>} attempt
 * @param {AbortSignal} [signal]
 */
export async function withRetry(attempt, signal) {
  for (let failures = 0; ; failures++) {
    try {
      return await attempt();
    } catch (error) {
      if (!(error instanceof Unreachable)) throw error;
      showOffline(true, error instanceof TryLater ? error.message : "");
      await new Promise((resolve) => setTimeout(resolve, pauseAfter(failures)));
      if (signal?.aborted) throw new DOMException("", "AbortError");
    }
  }
}

/** Spread out, so that a restarted server is not met by every page at once. @param {number} failures */
export function pauseAfter(failures) {
  return Math.min(FIRST_PAUSE_MS * 2 ** failures, LONGEST_PAUSE_MS) * (0.75 + Math.random() / 2);
}

/** @param {string} path @param {RequestInit} options @param {Record<string, string>} headers */
async function request(path, options, headers) {
  const { response, text } = await exchange(path, options, headers);
  noteServerTime(response);
  const isOurs = response.headers.get("Content-Type")?.includes("json");
  // Anything else is a proxy's own page, or the server's plain words about a wrong address.
  if (!isOurs && (response.ok || response.status >= 500 || response.status === 408)) throw unreachable();
  const answer = isOurs ? JSON.parse(text) : { error: text.slice(0, 200) };
  if (response.status === 503 || response.status === 429) throw new TryLater(answer.error);
  showOffline(false);
  if (response.status === 401) {
    dispatchEvent(new Event("signed-out"));
    throw new SignedOut();
  }
  if (!response.ok) throw new Refused(answer.error);
  return answer;
}

/** @param {string} path @param {RequestInit} options @param {Record<string, string>} headers */
async function exchange(path, options, headers) {
  const timeout = new AbortController();
  const timer = setTimeout(() => timeout.abort(), TIMEOUT_MS);
  const who = { "X-Player": identity.player, ...(identity.secret && { Authorization: `Bearer ${identity.secret}` }) };
  try {
    const response = await fetch(`api/${path}`, {
      ...options,
      headers: { ...who, ...headers },
      signal: timeout.signal,
    });
    return { response, text: await response.text() };
  } catch {
    throw unreachable();
  } finally {
    clearTimeout(timer);
  }
}

function unreachable() {
  return new Unreachable(_("The server did not answer. Try again in a moment."));
}

/** Small differences are only rounding, and would make a clock stutter. @param {Response} response */
function noteServerTime(response) {
  const offsetS = Number(response.headers.get("X-Server-Time") ?? Number.NaN) + 0.5 - Date.now() / 1000;
  if (Math.abs(offsetS - clockOffsetS) > 1.5) clockOffsetS = offsetS;
}
