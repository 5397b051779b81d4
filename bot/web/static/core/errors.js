// What a failed request looks like to the player.
import { Refused, SignedOut, Unreachable } from "./api.js";
import { toast } from "./messages.js";

/** @param {unknown} error */
export function report(error) {
  if (error instanceof Refused || error instanceof Unreachable) toast(error.message);
  else if (!isHarmless(error)) throw error;
}

/** The player has left the page, or has been shown the way to sign in. @param {unknown} error */
export function isHarmless(error) {
  return error instanceof SignedOut || (error instanceof DOMException && error.name === "AbortError");
}
