// Small helpers for the scripts of our pages.
/* exported element, append, counted, onSingleClick */
"use strict";

/** @type {(id: string) => HTMLElement} */
function element(id) {
  return /** @type {HTMLElement} */ (document.getElementById(id));
}

/** @type {(parent: Element, tag: string, text?: string, classes?: string) => HTMLElement} */
function append(parent, tag, text = "", classes = "") {
  const child = parent.appendChild(document.createElement(tag));
  child.textContent = text;
  child.className = classes;
  return child;
}

/** @type {(count: number, noun: string) => string} */
function counted(count, noun) {
  return `${count.toLocaleString("en")} ${noun}${count === 1 ? "" : "s"}`;
}

/**
 * The second half of a double click is dropped, since it was aimed at what the first half replaced.
 * @type {(target: GlobalEventHandlers, action: () => void) => void}
 */
function onSingleClick(target, action) {
  target.onclick = (event) => {
    if (event.detail <= 1) {
      action();
    }
  };
}
