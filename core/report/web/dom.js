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

const DOUBLE_TAP_MS = 350;
const DOUBLE_TAP_PIXELS = 24;
let latestTap = {time: -Infinity, x: 0, y: 0, repeated: false};

// Every browser counts the clicks of a mouse, but some do not count taps.
window.addEventListener("pointerdown", ({pointerType, timeStamp, clientX, clientY}) => {
  const repeated = pointerType !== "mouse" && timeStamp - latestTap.time < DOUBLE_TAP_MS &&
    Math.hypot(clientX - latestTap.x, clientY - latestTap.y) < DOUBLE_TAP_PIXELS;
  latestTap = {time: timeStamp, x: clientX, y: clientY, repeated};
}, true);

/**
 * The second half of a double click is dropped, since it was aimed at what the first half replaced.
 * A click by a key has the count 0.
 * @type {(target: GlobalEventHandlers, action: () => void) => void}
 */
function onSingleClick(target, action) {
  target.onclick = (event) => {
    if (event.detail === 0 || (event.detail === 1 && !latestTap.repeated)) {
      action();
    }
  };
}
