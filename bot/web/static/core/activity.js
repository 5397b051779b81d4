// Inside Discord: asks the app around this frame who the player is. Messages are `[opcode, object]`.
import { post, Refused, withRetry } from "./api.js";
import { _ } from "./text.js";

const HANDSHAKE = 0;
const FRAME = 1;
const CLOSE = 2;
const READY_WITHIN_MS = 20_000;

const query = new URLSearchParams(location.search);
const discord = window.parent.opener ?? window.parent;

/** Resolves to the session's secret. @param {string | null} applicationId @returns {Promise<string>} */
export async function enterActivity(applicationId) {
  if (!applicationId)
    throw new Refused(_("Signing in with Discord is not set up correctly here. Tell this site's host."));
  const ready = answerTo((message) => message.evt === "READY", READY_WITHIN_MS);
  send(HANDSHAKE, { v: 1, encoding: "json", client_id: applicationId, frame_id: query.get("frame_id") });
  await ready;
  const consent = { client_id: applicationId, response_type: "code", state: "", prompt: "none", scope: ["identify"] };
  const { code } = await command("AUTHORIZE", consent);
  const { session, accessToken } = await withRetry(() =>
    post("activity", { code, instance: query.get("instance_id") }),
  );
  await command("AUTHENTICATE", { access_token: accessToken });
  return session;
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

/** @param {(message: any) => boolean} isWanted @param {number} [withinMs] @returns {Promise<any>} */
function answerTo(isWanted, withinMs) {
  return new Promise((resolve, reject) => {
    const refuse = () => reject(new Refused(_("Discord did not confirm who you are. Try again.")));
    if (withinMs) setTimeout(refuse, withinMs);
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
