// The page's words. They come from the server's catalogue, already in the player's language.

/** @type {Record<string, string>} */
let texts = {};
let locale = "en";

/** @param {Session} session */
export function setLanguage(session) {
  texts = session.texts;
  locale = session.language;
  document.documentElement.lang = locale;
}

/** @param {string} key @param {Record<string, string | number>} values */
export function t(key, values = {}) {
  return (texts[key] ?? key).replace(/\{(\w+)\}/g, (_, name) => String(values[name]));
}

/** Like the bot, it never rounds a possibility to 0% or a doubt to 100%. @param {number} chance */
export function percent(chance) {
  const { format } = new Intl.NumberFormat(locale, { style: "percent" });
  if (chance > 0 && chance <= 0.005) return `<${format(0.01)}`;
  return format(chance > 0.99 && chance < 1 ? 0.99 : chance);
}

/** Minutes and seconds in the last hour, and before that whole hours. @param {number} seconds */
export function timeLeft(seconds) {
  if (seconds >= 3600)
    return new Intl.NumberFormat(locale, { style: "unit", unit: "hour" }).format(Math.floor(seconds / 3600));
  return `${Math.floor(seconds / 60)}:${String(seconds % 60).padStart(2, "0")}`;
}
