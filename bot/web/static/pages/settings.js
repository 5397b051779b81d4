// Language, sounds, notices, what strangers see, one's bots, and leaving for good.
import { ownBotsCard } from "../bots/own-bots.js";
import { post, withRetry } from "../core/api.js";
import { report } from "../core/errors.js";
import { toast } from "../core/messages.js";
import { go, IS_ACTIVITY } from "../core/router.js";
import { bePlayer, refreshSession, session } from "../core/session.js";
import { isSoundOn, switchSound } from "../core/sounds.js";
import { browserStorage } from "../core/storage.js";
import { _ } from "../core/text.js";
import { ask, confirmed, linkBox } from "../ui/dialogs.js";
import { choice, Fields, tick } from "../ui/forms.js";
import { mainHeader } from "../ui/frame.js";
import { waysIn } from "../ui/notices.js";
import { h } from "../ui/view.js";
import { actions, button, pressing } from "../ui/widgets.js";

/** @type {Page} */
export async function page({ show, signal }) {
  /** @type {Settings} */
  let settings = await withRetry(() => post("settings"), signal);
  const fields = new Fields("own-name", { name: session.player?.name ?? "" }, () => {});

  const newBot = new Fields("new-bot", { name: "" }, () => {});

  async function reload() {
    settings = await post("settings");
    draw();
  }

  async function changeName() {
    await post("settings", { name: fields.values.name });
    await refreshSession();
    fields.set("name", session.player?.name ?? "");
    draw();
    toast(_("Your name is changed."));
  }

  const nameForm = () =>
    h(
      "form",
      { class: "card stack", onSubmit: pressing(changeName) },
      fields.text("name", _("Your name"), "", "text"),
      h("button", { class: "button" }, _("Change name")),
    );

  /** @param {Record<string, unknown>} changes */
  async function change(changes) {
    try {
      await bePlayer();
      settings = await post("settings", changes);
      fields.values.name ||= session.player?.name ?? "";
      if (changes.language) await refreshSession();
    } catch (error) {
      report(error);
    }
    draw();
  }

  /** @param {"shot" | "turn"} kind @param {string} label */
  const sound = (kind, label) =>
    tick(label, isSoundOn(kind), (isOn) => {
      switchSound(kind, isOn);
      draw();
    });

  function draw() {
    const notices = [
      { value: "mention", label: _("Mention me") },
      { value: "dm", label: _("DM me") },
      { value: "off", label: _("No notices") },
    ];
    const preferences = h(
      "section",
      { class: "card stack" },
      choice(_("Language"), settings.languages, settings.language, (language) => change({ language })),
      sound("shot", _("A sound for each shot")),
      sound("turn", _("A sound when it is your turn")),
      settings.notices &&
        choice(_("Notices in Discord"), notices, settings.notices, (mode) => change({ notices: mode })),
      settings.showsName !== null &&
        tick(_("Show my name"), settings.showsName, (isOn) => change({ shows_name: isOn })),
      h("small", {}, settings.nameLine),
      settings.unblockLabel && button(settings.unblockLabel, () => change({ unblock: true })),
    );
    const bots = settings.bots && ownBotsCard(settings.bots, newBot, reload);
    show(
      mainHeader("settings", _("Settings")),
      h("div", { class: "narrow" }, preferences, session.player?.isGuest && nameForm(), bots, account(settings)),
    );
  }

  draw();
}

/** @param {Settings} settings */
function account({ forgetQuestion, downloadLabel, downloadInDiscord }) {
  const { player } = session;
  const forget = async () => {
    if (!(await confirmed(_("Delete my data"), forgetQuestion, _("Delete")))) return;
    await leave("forget-me");
    browserStorage.set("hashes", null);
    toast(_("Your data has been deleted."));
  };
  // With a target, the link is left to the browser.
  const download = h("a", { class: "button", href: "api/export", download: "", target: "_self" }, downloadLabel);
  return h(
    "section",
    { class: "card stack" },
    player?.isGuest &&
      h("p", {}, _("You are a guest. Your games stay in this browser until you have been away for 30 days.")),
    player?.isGuest && button(_("Play in another browser"), showPrivateLink, { icon: "link" }),
    (!player || player.isGuest) && session.hasBot && waysIn(),
    player && (IS_ACTIVITY ? h("p", {}, downloadInDiscord) : download),
    actions(
      player && !player.isGuest && !IS_ACTIVITY && button(_("Sign out"), () => leave("sign-out")),
      player && button(_("Delete my data"), forget),
      h("a", { class: "button", href: "privacy", target: "_blank" }, _("Privacy")),
    ),
  );
}

async function showPrivateLink() {
  const { link } = await post("guest/link");
  const warning = _("Keep this link private: whoever opens it plays as you. It works once, within 10 minutes.");
  await ask(_("Play in another browser"), linkBox(link, warning), [], _("Close"));
}

/** @param {string} path */
async function leave(path) {
  await post(path);
  await refreshSession();
  go("");
}
