// What this browser remembers. One that refuses to store anything still remembers until the next reload.

/** @param {"localStorage" | "sessionStorage"} storage */
function jsonStorage(storage) {
  const unstored = new Map();
  return {
    /** @param {string} key @returns {any} */
    get(key) {
      try {
        return unstored.get(key) ?? JSON.parse(window[storage].getItem(`battleship.${key}`) ?? "null");
      } catch {
        return null;
      }
    },

    /** @param {string} key @param {unknown} value Null forgets it. */
    set(key, value) {
      unstored.delete(key);
      try {
        if (value === null) window[storage].removeItem(`battleship.${key}`);
        else window[storage].setItem(`battleship.${key}`, JSON.stringify(value));
      } catch {
        unstored.set(key, value);
      }
    },
  };
}

export const browserStorage = jsonStorage("localStorage");
export const tabStorage = jsonStorage("sessionStorage");
