// The terms of a challenge to a friend. Its link is on the next screen.
import { load } from "../core/api.js";
import { bePlayer } from "../core/session.js";
import { _ } from "../core/text.js";
import { begin } from "../game/beginning.js";
import { chosenRules, rulesFields, STANDARD_RULES } from "../game/rules-form.js";
import { byTime, Fields } from "../ui/forms.js";
import { header } from "../ui/frame.js";
import { GuestName } from "../ui/guest-name.js";
import { icon } from "../ui/icons.js";
import { h } from "../ui/view.js";
import { pressing } from "../ui/widgets.js";

/** @type {Page} */
export async function page({ show, signal }) {
  /** @type {Form} */
  const offered = await load("form", signal);
  const usual = { pace: "live", live: offered.liveTimes[0].value, own: offered.ownTimes[0].value };
  const fields = new Fields("new-duel", { ...usual, ...STANDARD_RULES }, draw);
  const name = new GuestName();

  async function challenge() {
    const { values } = fields;
    const terms = { pace: values.pace, seconds: Number(values[values.pace]), ...chosenRules(values) };
    await bePlayer({ name: name.typed });
    await begin("duels", terms, { replace: true });
    fields.remember();
  }

  function draw() {
    const paces = [
      { value: "live", label: _("Now, in turns") },
      { value: "own", label: _("At our own pace") },
    ];
    const isOwnPace = fields.values.pace === "own";
    const how = _("Fire all your shots now, without waiting. Whoever needs fewer wins, just as if you took turns.");
    const form = h(
      "form",
      { class: "card stack narrow", onSubmit: pressing(challenge) },
      fields.choice("pace", _("How will you play?"), paces),
      isOwnPace && h("small", {}, how),
      isOwnPace
        ? fields.choice("own", _("Time for the whole hunt"), byTime(offered.ownTimes))
        : fields.choice("live", _("Time for a turn"), byTime(offered.liveTimes)),
      rulesFields(fields, offered),
      name.field(),
      h("button", { class: "button primary large" }, icon("link"), _("Invite by link")),
    );
    show(header(_("A friend"), _("Send a link. They need no account.")), form);
  }

  draw();
}
