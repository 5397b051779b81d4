// How a party works, and the time for its rounds.
import { load } from "../core/api.js";
import { bePlayer } from "../core/session.js";
import { _ } from "../core/text.js";
import { begin } from "../game/beginning.js";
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
  const fields = new Fields("new-party", { seconds: offered.roundTimes[0].value }, draw);
  const name = new GuestName();

  async function gather() {
    await bePlayer({ name: name.typed });
    await begin("parties", { seconds: Number(fields.values.seconds) }, { replace: true });
  }

  function draw() {
    const form = h(
      "form",
      { class: "card stack narrow", onSubmit: pressing(gather) },
      h("p", {}, offered.partyRules),
      fields.choice("seconds", _("Time for a round"), byTime(offered.roundTimes)),
      name.field(),
      h("button", { class: "button primary large" }, icon("people"), _("Gather a party")),
    );
    show(header(_("A party"), _("3 to 12 players in one sea.")), form);
  }

  draw();
}
