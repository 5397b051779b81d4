// What this browser remembers. It is a convenience, so a browser that refuses to store anything still plays.

/** @param {"localStorage" | "sessionStorage"} storage */
function jsonStorage(storage) {
  return {
    /** @param {string} key @returns {any} */
    get(key) {
      try {
        return JSON.parse(window[storage].getItem(`battleship.${key}`) ?? "null");
      } catch {
        return null;
      }
    },
    /** @param {string} key @param {unknown} value Null forgets it. */
    set(key, value) {
      try {
        if (value === null) window[storage].removeItem(`battleship.${key}`);
        else window[storage].setItem(`battleship.${key}`, JSON.stringify(value));
      } catch {
        // Full or switched off.
      }
    },
  };
}

export const browserStorage = jsonStorage("localStorage");
export const tabStorage = jsonStorage("sessionStorage");
