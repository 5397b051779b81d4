// The name that a visitor may give as they become a guest.
import { session } from "../core/session.js";
import { _ } from "../core/text.js";
import { Fields } from "./forms.js";

export class GuestName {
  #fields = new Fields("guest", { name: "" }, () => {});

  get typed() {
    return this.#fields.values.name;
  }

  /** Nothing for somebody who has a name already. */
  field() {
    return !session.player && this.#fields.text("name", _("Your name, if you like"), "", "text");
  }
}
