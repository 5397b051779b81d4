// Talks to the server. Every address is relative, so the board works under any host and path.

import { showOffline } from "./messages.js";
import { t } from "./text.js";

const TIMEOUT_MS = 30_000;
const FIRST_PAUSE_MS = 300;
const LONGEST_PAUSE_MS = 3000;

/** The server said no, and nothing has changed. */
export class Refused extends Error {}

/** No answer came, so the request may or may not have been applied. */
export class Unreachable extends Error {}

/** The session has ended. */
export class SignedOut extends Error {}

/** @param {string} path @returns {Promise<any>} */
export function get(path) {
  return request(path, {});
}

/** @param {string} path @param {object} body @returns {Promise<any>} */
export function post(path, body = {}) {
  const headers = { "Content-Type": "application/json" };
  return request(path, { method: "POST", headers, body: JSON.stringify(body), keepalive: true });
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
      showOffline(true);
      await new Promise((resolve) => setTimeout(resolve, pauseAfter(failures)));
      signal?.throwIfAborted();
    }
  }
}

/** Spread out, so that a restarted server is not met by every page at once. @param {number} failures */
export function pauseAfter(failures) {
  return Math.min(FIRST_PAUSE_MS * 2 ** failures, LONGEST_PAUSE_MS) * (0.75 + Math.random() / 2);
}

/** @param {string} path */
export function openSocket(path) {
  return new WebSocket(new URL(`api/${path}`, location.href).href.replace(/^http/, "ws"));
}

/** @param {string} path @param {RequestInit} options */
async function request(path, options) {
  let response;
  let answer;
  try {
    response = await fetch(`api/${path}`, { ...options, signal: AbortSignal.timeout(TIMEOUT_MS) });
    answer = await response.json();
  } catch {
    throw new Unreachable(t("unreachable"));
  }
  if (response.status === 503 || response.status === 429) throw new Unreachable(answer.error);
  showOffline(false);
  if (response.status === 401) {
    dispatchEvent(new Event("signed-out"));
    throw new SignedOut();
  }
  if (!response.ok) throw new Refused(answer.error);
  return answer;
}
