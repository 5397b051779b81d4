// The tab's one socket. It follows one topic, and brings that topic's content whenever it changes.
import { identity, pauseAfter } from "./api.js";
import { isIdle, watchAttention } from "./attention.js";
import { toast } from "./messages.js";
import { ROOT } from "./router.js";
import { _ } from "./text.js";

const SILENCE_MS = 40_000; // The server speaks at least every 30 seconds.
const ANSWER_MS = 2000;
const SIGNED_OUT = 4401;
const TOO_MANY_PAGES = 4429;

/** @typedef {{ topic: string, hear: (content: any) => void, ask: () => void }} Follower */

/** @type {Follower | null} */
let follower = null;
/** @type {WebSocket | null} */
let socket = null;
let failures = 0;
let timer = 0;
let heardAt = 0;
let hasMissedAnAnswer = false;
/** @type {{ isAnswered: () => boolean, end: () => void } | null} */
let awaited = null;

/** `ask` fetches the topic instead, while the socket is down. @param {Follower} wanted @param {AbortSignal} signal */
export function follow(wanted, signal) {
  if (signal.aborted) return;
  follower = wanted;
  signal.addEventListener("abort", () => {
    if (follower !== wanted) return;
    follower = null;
    subscribe();
  });
  subscribe();
}

/**
 * Sends a volley for `topic`, if the socket follows that, and waits for the content that answers it.
 * Unless `isAnswered` holds afterwards, the volley may or may not have been fired.
 * @param {string} topic @param {object} volley @param {() => boolean} isAnswered
 */
export async function trySocket(topic, volley, isAnswered) {
  const isUsable = socket?.readyState === WebSocket.OPEN && navigator.onLine && !hasMissedAnAnswer;
  if (!isUsable || follower?.topic !== topic || awaited) return;
  let patience = 0;
  await new Promise((resolve) => {
    awaited = { isAnswered, end: () => resolve(null) };
    patience = setTimeout(() => {
      hasMissedAnAnswer = true;
      resolve(null);
    }, ANSWER_MS);
    socket?.send(JSON.stringify(volley));
  });
  clearTimeout(patience);
  awaited = null;
}

/** A socket belongs to the session that opened it. */
export function reconnect() {
  clearTimeout(timer);
  if (socket) {
    socket.onmessage = null;
    socket.onclose = null;
    socket.close();
  }
  socket = null;
  if (!follower) return;
  const address = new URL(`api/live?player=${identity.player}`, ROOT).href.replace(/^http/, "ws");
  socket = new WebSocket(address, identity.secret ? ["live", identity.secret] : []);
  reconnectIn(SILENCE_MS);
  heardAt = Date.now();
  socket.onopen = subscribe;
  socket.onmessage = onMessage;
  socket.onclose = onClose;
}

function subscribe() {
  // Timers stand still while a phone sleeps, so its socket may have died unnoticed.
  if (!socket || Date.now() - heardAt > SILENCE_MS) return reconnect();
  if (socket.readyState === WebSocket.OPEN)
    socket.send(JSON.stringify({ topic: follower?.topic ?? "", idle: isIdle() }));
}

/** @param {MessageEvent} event */
function onMessage(event) {
  failures = 0;
  heardAt = Date.now();
  reconnectIn(SILENCE_MS);
  hasMissedAnAnswer = false;
  const { topic, content, unfired, gameId, said } = JSON.parse(event.data);
  if (said) dispatchEvent(new CustomEvent("said", { detail: { gameId, said } }));
  if (unfired) awaited?.end();
  if (!follower || topic !== follower.topic) return;
  if (content) follower.hear(content);
  else follower.ask();
  if (awaited?.isAnswered()) awaited.end();
}

/** @param {CloseEvent} event */
function onClose(event) {
  awaited?.end();
  if (event.code === SIGNED_OUT) dispatchEvent(new Event("signed-out"));
  else follower?.ask();
  if (event.code === TOO_MANY_PAGES && !failures) {
    toast(_("Too many pages are open. Close one, and this one will update by itself."));
  }
  reconnectIn(pauseAfter(failures++));
}

/** @param {number} milliseconds */
function reconnectIn(milliseconds) {
  clearTimeout(timer);
  timer = setTimeout(reconnect, milliseconds);
}

watchAttention(subscribe);
addEventListener("online", reconnect);
