/** What the browser keeps for this page. Keys hold its path, since two bots may share a host. */

export const PREFIX = `solitaire ${location.pathname}`;

/** Where storage is blocked or full, a value lasts as long as the page does. */
class Shelf {
  /** @type {Map<string, unknown>} */
  #unstored = new Map();

  /** @param {"localStorage" | "sessionStorage"} name */
  constructor(name) {
    this.name = name;
  }

  /**
   * @param {string} key
   * @returns {any}
   */
  get(key) {
    if (this.#unstored.has(key)) return this.#unstored.get(key);
    return this.use((storage) => JSON.parse(storage[`${PREFIX} ${key}`]));
  }

  /**
   * Returns whether the browser has stored it. Without a value, the key is removed.
   *
   * @param {string} key
   * @param {unknown} [value]
   */
  set(key, value) {
    const isStored = this.use((storage) => {
      if (value === undefined) storage.removeItem(`${PREFIX} ${key}`);
      else storage.setItem(`${PREFIX} ${key}`, JSON.stringify(value));
      return true;
    });
    if (isStored) this.#unstored.delete(key);
    else this.#unstored.set(key, value);
    return Boolean(isStored);
  }

  /** @param {string} start */
  keys(start) {
    const all = this.use(Object.keys) ?? [];
    const ours = all.filter((key) => key.startsWith(`${PREFIX} ${start}`));
    return ours.map((key) => key.slice(PREFIX.length + 1));
  }

  /**
   * @template Result
   * @param {(storage: Storage) => Result} use
   */
  use(use) {
    try {
      return use(window[this.name]);
    } catch {
      return undefined;
    }
  }
}

export const inBrowser = new Shelf("localStorage");
export const inTab = new Shelf("sessionStorage");
