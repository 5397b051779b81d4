// The page's words. The first arguments must be literals: the server finds them, and sends their translations.

/** @type {Session["texts"]} */
let texts = {};
let locale = "en";

/** @param {Session} session */
export function setLanguage(session) {
  texts = session.texts;
  locale = session.language;
  document.documentElement.lang = locale;
}

/** @param {string} english @param {Record<string, string | number>} values */
export function _(english, values = {}) {
  return filled(String(texts[english] ?? english), values);
}

/** Either form may use `{count}`. @param {string} singular @param {string} plural @param {number} count */
export function ngettext(singular, plural, count) {
  const forms = /** @type {Record<string, string> | undefined} */ (texts[singular]);
  return filled(forms?.[new Intl.PluralRules(locale).select(count)] ?? plural, { count });
}

/** Like the bot, it never rounds a possibility to 0% or a doubt to 100%. @param {number} chance */
export function percent(chance) {
  const { format } = new Intl.NumberFormat(locale, { style: "percent" });
  if (chance > 0 && chance <= 0.005) return `<${format(0.01)}`;
  return format(chance > 0.99 && chance < 1 ? 0.99 : chance);
}

/** Minutes and seconds in the last hour, and before that whole hours or days. @param {number} seconds */
export function timeLeft(seconds) {
  if (seconds < 3600) return `${Math.floor(seconds / 60)}:${String(seconds % 60).padStart(2, "0")}`;
  const [unit, size] = seconds >= 3 * 86_400 ? ["day", 86_400] : ["hour", 3600];
  return new Intl.NumberFormat(locale, { style: "unit", unit }).format(Math.floor(seconds / size));
}

/** @param {string} text @param {Record<string, string | number>} values */
function filled(text, values) {
  return text.replace(/\{(\w+)\}/g, (_whole, name) => String(values[name]));
}
