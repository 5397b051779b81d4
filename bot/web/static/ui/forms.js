// Fields. A choice is a set of buttons rather than a menu, which would cut long words off.
import { browserStorage } from "../core/storage.js";
import { h } from "./view.js";

/** The values of a form, which this browser remembers once they have been used. */
export class Fields {
  /** @param {string} name @param {Record<string, string>} standard @param {() => void} onChange */
  constructor(name, standard, onChange) {
    this.name = name;
    this.onChange = onChange;
    /** @type {Record<string, string>} */
    this.values = { ...standard, ...browserStorage.get(name) };
  }

  remember() {
    browserStorage.set(this.name, this.values);
  }

  /** @param {string} name @param {string} value */
  set(name, value) {
    this.values[name] = value;
    this.onChange();
  }

  /** @param {string} name @param {string} label @param {Choice[]} choices */
  choice(name, label, choices, kind = "") {
    return choice(label, choices, this.values[name], (value) => this.set(name, value), kind);
  }

  /** @param {string} name @param {string} label */
  text(name, label, kind = "", inputMode = "numeric") {
    /** @param {Event} event */
    const onInput = (event) => this.set(name, /** @type {HTMLInputElement} */ (event.target).value);
    const input = h("input", { value: this.values[name], maxLength: 200, inputMode, onInput });
    return h("label", { class: `field ${kind}` }, h("span", {}, label), input);
  }

  /** @param {string} name @param {string} label */
  tick(name, label) {
    return tick(label, Boolean(this.values[name]), (isOn) => this.set(name, isOn ? "on" : ""));
  }
}

/** @param {string} label @param {Choice[]} choices @param {string} chosen @param {(value: string) => void} choose */
export function choice(label, choices, chosen, choose, kind = "") {
  const options = choices.map(({ value, label: text }) => {
    const input = h("input", { type: "radio", name: label, checked: value === chosen, onChange: () => choose(value) });
    return h("label", {}, input, text);
  });
  return h("fieldset", { class: `choice ${kind}` }, h("legend", {}, label), options);
}

/** @param {string} label @param {boolean} checked @param {(isOn: boolean) => void} change */
export function tick(label, checked, change) {
  const input = h("input", { type: "checkbox", checked, onChange: () => change(!checked) });
  return h("label", { class: "field tick" }, h("span", {}, label), input);
}

/** @param {Choice[]} times In seconds. */
export function byTime(times) {
  return [...times].sort((one, other) => Number(one.value) - Number(other.value));
}
