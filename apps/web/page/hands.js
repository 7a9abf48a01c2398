// The stored hands of Bulls and Cows, which are the lines of a history file.
/* global Pegs, append, element, store */
/* exported keepHand, showHands */
"use strict";

const SHOWN_HANDS = 50;

/** @type {() => string[]} */
function storedHands() {
  return store.read("hands", []);
}

/** @param {Game} game one that is over */
async function keepHand(game) {
  const reply = await game.engine.call("hand", "", storedHands().length + 1);
  store.write("hands", [...storedHands(), /** @type {{line: string}} */ (reply).line]);
}

/** @param {Record<string, string>} hand */
function appendHand({index, secret, attempt_count, result, race, hints, alphabet, repeats}) {
  const row = append(element("hand-rows"), "tr");
  append(row, "td", index);
  new Pegs(alphabet || "0123456789", repeats).append(append(row, "td", "", "text"), secret);
  append(row, "td", attempt_count);
  append(row, "td", hints || "0");
  append(row, "td", race ? `race ${race}` : result === "1" ? "won" : "lost", "text");
}

function showHands() {
  const lines = storedHands();
  /** @type {Record<string, string>[]} */
  const hands = lines.map(
    (line) => Object.fromEntries(line.trim().split(" ").map((pair) => pair.split("="))));
  const wins = hands.filter(({result}) => result === "1");
  element("hands-played").textContent = String(hands.length);
  element("hands-won").textContent = String(wins.length);
  element("hands-unaided").textContent = String(wins.filter(({hints}) => !hints).length);
  element("hand-rows").textContent = "";
  hands.slice(-SHOWN_HANDS).reverse().forEach(appendHand);
  element("some-hands").hidden = hands.length === 0;
  element("no-hands").hidden = hands.length > 0;
  const link = /** @type {HTMLAnchorElement} */ (element("download"));
  URL.revokeObjectURL(link.href);
  link.href = URL.createObjectURL(new Blob(lines, {type: "text/plain"}));
  element("hands").hidden = false;
}
