// Codes and answers of Bulls and Cows, drawn as pegs. Each peg bears its symbol.
/* global append */
/* exported Pegs, appendAnswer */
"use strict";

/** A letter that names a colour gets it: red, green, blue, yellow, orange, purple, and so on. */
const COLOUR_LETTERS = "RGBYOPWKCM";

class Pegs {
  /**
   * @param {string} alphabet
   * @param {string} repeats
   */
  constructor(alphabet, repeats) {
    const named = [...alphabet.toUpperCase()].every((symbol) => COLOUR_LETTERS.includes(symbol));
    this.order = named ? COLOUR_LETTERS : alphabet.toUpperCase();
    this.coloured = repeats === "all" || /\D/.test(alphabet);
  }

  /** @param {string} symbol empty for a hole */
  classesOf(symbol) {
    const colour = this.coloured && symbol ? this.order.indexOf(symbol.toUpperCase()) : -1;
    return `peg${this.coloured ? " round" : ""}${symbol ? "" : " hole"}` +
      (colour < 0 ? "" : ` colour-${colour}`);
  }

  /**
   * @param {Element} parent
   * @param {string} code
   * @param {number} length holes fill it up
   */
  append(parent, code, length = code.length) {
    const row = append(parent, "span", "", "code");
    const symbols = [...code];
    row.setAttribute("role", "img");
    row.setAttribute("aria-label", symbols.join(" ") || "empty");
    for (let i = 0; i < length; i++) {
      append(row, "span", symbols[i], this.classesOf(symbols[i] || ""));
    }
  }
}

/** @type {(parent: Element, clue: Clue, digits: number) => void} */
function appendAnswer(parent, {bulls, cows, answer}, digits) {
  const cell = append(parent, "span", "", "answer");
  const pips = append(cell, "span", "", "pips");
  for (let i = 0; i < digits; i++) {
    append(pips, "i", "", i < bulls ? "full" : i < bulls + cows ? "" : "none");
  }
  append(cell, "small", answer);
}
