// Inside Discord: asks the app around this frame who the player is. Messages are `[opcode, object]`.
import { post, Refused, withRetry } from "./api.js";
import { toast } from "./messages.js";
import { ROOT } from "./router.js";
import { _ } from "./text.js";

const HANDSHAKE = 0;
const FRAME = 1;
const CLOSE = 2;
const READY_WITHIN_MS = 20_000;

const query = new URLSearchParams(location.search);
const discord = window.parent.opener ?? window.parent;

/** Discord answers one handshake for each launch, so every try at signing in waits for the same. @type {Promise<unknown> | null} */
let handshake = null;
/** The site's address outside Discord. */
let siteUrl = ROOT.href;

/** Resolves to the session's secret. @param {string | null} applicationId @returns {Promise<string>} */
export async function enterActivity(applicationId) {
  if (!applicationId)
    throw new Refused(_("Signing in with Discord is not set up correctly here. Tell this site's host."));
  handshake ??= shakeHands(applicationId);
  await Promise.race([
    handshake,
    new Promise((_resolve, reject) => setTimeout(reject, READY_WITHIN_MS, notConfirmed())),
  ]);
  const consent = { client_id: applicationId, response_type: "code", state: "", prompt: "none", scope: ["identify"] };
  const { code } = await command("AUTHORIZE", consent);
  const admitted = await withRetry(() => post("activity", { code, instance: query.get("instance_id") }));
  await command("AUTHENTICATE", { access_token: admitted.accessToken });
  siteUrl = admitted.siteUrl;
  return admitted.session;
}

/** @param {string} applicationId */
function shakeHands(applicationId) {
  const ready = answerTo((message) => message.evt === "READY");
  send(HANDSHAKE, { v: 1, encoding: "json", client_id: applicationId, frame_id: query.get("frame_id") });
  return ready;
}

/** The frame must stay one page, so Discord opens any link that the router has not taken. @param {MouseEvent} event */
async function openOutside(event) {
  const link = event.target instanceof Element ? event.target.closest("a") : null;
  if (!link?.href || event.defaultPrevented) return;
  event.preventDefault();
  const url = link.href.startsWith(ROOT.href) ? siteUrl + link.href.slice(ROOT.href.length) : link.href;
  try {
    await command("OPEN_EXTERNAL_LINK", { url });
  } catch {
    toast(_("Discord did not open {link}", { link: url }));
  }
}

/** Discord refuses in a direct message, and to somebody who may not create invites. */
export async function openInviteDialog() {
  try {
    await command("OPEN_INVITE_DIALOG", {});
  } catch {
    throw new Refused(_("Discord invites only to a server's channel, and you need its Create Invite permission."));
  }
}

/** @param {string} cmd @param {object} args */
function command(cmd, args) {
  const nonce = crypto.randomUUID();
  const answer = answerTo((message) => message.nonce === nonce);
  send(FRAME, { cmd, nonce, args });
  return answer;
}

/** @param {number} opcode @param {object} message */
function send(opcode, message) {
  discord.postMessage([opcode, message], document.referrer || "*");
}

function notConfirmed() {
  return new Refused(_("Discord did not confirm who you are. Try again."));
}

/** @param {(message: any) => boolean} isWanted @returns {Promise<any>} */
function answerTo(isWanted) {
  return new Promise((resolve, reject) => {
    const refuse = () => reject(notConfirmed());
    addEventListener("message", ({ data, origin, source }) => {
      // A phone's app delivers its messages as if the page had sent them.
      if (!Array.isArray(data) || (source && source !== discord && origin !== location.origin)) return;
      const [opcode, message] = data;
      if (opcode === CLOSE) refuse();
      if (opcode !== FRAME || !isWanted(message)) return;
      if (message.evt === "ERROR") refuse();
      else resolve(message.data);
    });
  });
}

addEventListener("click", openOutside);
