// What the page keeps in the browser. If the browser refuses, it lasts as long as the page.
/* global element */
/* exported store */
"use strict";

const store = {
  prefix: "hunch:",
  /** @type {Map<string, string>} The values that the browser did not take. */
  refused: new Map(),

  /** @type {<T>(key: string, fallback: T) => T} */
  read(key, fallback) {
    try {
      const text = store.refused.get(key) || localStorage.getItem(store.prefix + key);
      return text ? JSON.parse(text) : fallback;
    } catch {
      return fallback;
    }
  },

  /** @type {(key: string, value: unknown) => void} */
  write(key, value) {
    const text = JSON.stringify(value);
    try {
      localStorage.setItem(store.prefix + key, text);
      store.refused.delete(key);
    } catch {
      store.refused.set(key, text);
    }
    element("unsaved").hidden = store.refused.size === 0;
  },
};
