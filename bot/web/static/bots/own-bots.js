// A member's bots in the settings: making one, its token, and deleting it.
import { post } from "../core/api.js";
import { _ } from "../core/text.js";
import { ask, confirmed, copy, textToCopy } from "../ui/dialogs.js";
import { table } from "../ui/lists.js";
import { h } from "../ui/view.js";
import { actions, button, pressing } from "../ui/widgets.js";

/** @param {OwnBots} own @param {import("../ui/forms.js").Fields} fields @param {() => Promise<void>} reload */
export function ownBotsCard(own, fields, reload) {
  /** The list is read again even after a failure, since only the answer may have been lost. @param {string} path */
  async function act(path, body = {}) {
    try {
      const answer = await post(path, body);
      if (path === "bots") fields.set("name", "");
      if (answer.token) await showToken(answer);
    } finally {
      await reload();
    }
  }

  /** @param {Question} question @param {string} path */
  function askingButton({ label, title, detail }, path) {
    return button(label, async () => (await confirmed(title, detail, label)) && act(path), { kind: "slim" });
  }

  const bots = own.bots.map(({ path, name, note, ...questions }) =>
    h(
      "div",
      { key: path, role: "group", "aria-label": name },
      table([{ place: "", name, detail: note, path, isOwn: false }]),
      actions(
        askingButton(questions.newToken, `${path}/token`),
        questions.revoke && askingButton(questions.revoke, `${path}/revoke`),
        askingButton(questions.delete, `${path}/delete`),
      ),
    ),
  );
  const form = h(
    "form",
    { class: "stack", onSubmit: pressing(() => act("bots", { name: fields.values.name })) },
    fields.text("name", own.nameLabel, "", "text"),
    h("button", { class: "button" }, own.makeLabel),
  );
  const heading = [h("h2", {}, own.title), h("small", {}, own.about)];
  return h("section", { class: "card stack" }, heading, bots, own.hasRoom && form);
}

/** @param {Token} made */
function showToken({ token, title, warning, howToUse, description, copyLabel, copied, notCopied }) {
  const detail = h(
    "div",
    { class: "link-box" },
    textToCopy(token, warning),
    button(copyLabel, () => copy(token, copied, notCopied), { kind: "primary" }),
    h("small", {}, howToUse),
    h("a", { class: "button slim", href: description.path, target: "_blank" }, description.label),
  );
  return ask(title, detail, [], _("Close"));
}
