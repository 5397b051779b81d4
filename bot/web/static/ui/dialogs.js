// Questions, and links to hand on.
import { html } from "../core/dom.js";
import { toast } from "../core/messages.js";
import { IS_ACTIVITY } from "../core/router.js";
import { _ } from "../core/text.js";
import { draw, h, settle } from "./view.js";
import { actions, button } from "./widgets.js";

/**
 * Resolves to the value of the answer that was chosen, or to "".
 * @param {string} question @param {View} detail @param {Choice[]} answers @returns {Promise<string>}
 */
export function ask(question, detail, answers, dismissal = _("Cancel"), kind = "danger") {
  const dialog = html("dialog", { class: "card", "aria-labelledby": "question", "aria-describedby": "detail" });
  const buttons = answers.map(({ label, value }) => button(label, () => dialog.close(value), { kind }));
  const dismiss = button(dismissal, () => dialog.close());
  const content = [
    h("h2", { id: "question" }, question),
    h("div", { id: "detail" }, detail),
    actions(dismiss, buttons),
    h("div", { class: "messages", role: "alert" }, h("p", { class: "message", hidden: true })),
  ];
  draw(content, dialog);
  document.querySelector(".page")?.append(dialog);
  dialog.showModal();
  settle();
  return new Promise((resolve) => {
    dialog.addEventListener("close", () => {
      dialog.remove();
      settle();
      resolve(dialog.returnValue);
    });
  });
}

/** @param {string} question @param {string} detail @param {string} yes */
export async function confirmed(question, detail, yes) {
  return (await ask(question, detail, [{ label: yes, value: "yes" }])) === "yes";
}

/** @param {string} value @param {string} explanation */
export function textToCopy(value, explanation) {
  /** @param {Event} event */
  const onFocus = (event) => /** @type {HTMLInputElement} */ (event.target).select();
  return h("label", { class: "field" }, h("span", {}, explanation), h("input", { value, readOnly: true, onFocus }));
}

/** @param {string} link @param {string} explanation */
export function linkBox(link, explanation) {
  const failed = _("This browser does not let me copy. Select the link, and copy it yourself.");
  // Closing the device's own sheet counts as a failure.
  const share = () => navigator.share({ url: link }).catch(() => {});
  return h(
    "div",
    { class: "link-box" },
    textToCopy(link, explanation),
    actions(
      button(_("Copy the link"), () => copy(link, _("The link is copied."), failed), { icon: "link", kind: "primary" }),
      "share" in navigator && !IS_ACTIVITY && button(_("Send"), share),
    ),
  );
}

/** @param {string} text @param {string} done @param {string} failed */
export async function copy(text, done, failed) {
  try {
    await navigator.clipboard.writeText(text);
    toast(done);
  } catch {
    toast(failed);
  }
}
