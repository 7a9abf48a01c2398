// Walks a strategy. It knows no rules: the tree says which answers there are, and what follows.
/// <reference path="../../../../core/report/web/dom.js" />
/* global append, counted, element, onSingleClick */
"use strict";

/**
 * The bulls and cows that lead to a position, its guess, its number of secrets, and what follows.
 * @typedef {[number, number, string, number, Position[]]} Position
 */

/**
 * @param {Position} position
 * @returns {string}
 */
function answerText([bulls, cows]) {
  return `${counted(bulls, "bull")}, ${counted(cows, "cow")}`;
}

/**
 * @param {Position} position
 * @returns {boolean}
 */
function isWin([bulls, , guess]) {
  return bulls === guess.length;
}

/**
 * What can follow. The guess itself may be the secret if the others leave one over.
 * @param {Position} position
 * @returns {Position[]}
 */
function successors(position) {
  const [, , guess, secrets, next] = position;
  const leftOver = next.reduce((left, [, , , count]) => left - count, secrets);
  return leftOver > 0 && !isWin(position) ? [...next, [guess.length, 0, guess, 1, []]] : next;
}

/**
 * A row for each count of bulls, and a column for each count of cows. It is made once, so that no
 * button ever moves.
 * @param {number} digits
 */
function makeAnswers(digits) {
  const head = append(element("answers"), "tr");
  append(head, "td");
  for (let count = 0; count <= digits; count++) {
    append(head, "th", counted(count, "cow"));
    const row = append(element("answers"), "tr");
    append(row, "th", counted(count, "bull"), "text");
    for (let cows = 0; count + cows <= digits; cows++) {
      const button = append(append(row, "td"), "button", `${count}b${cows}c`);
      button.id = `${count}b${cows}c`;
      button.setAttribute("aria-label", answerText([count, cows, "", 0, []]));
      append(button, "small");
    }
  }
}

/** @type {(position: Position) => string} It is the id of the answer's button, too. */
function answerCode([bulls, cows]) {
  return `${bulls}b${cows}c`;
}

/** @type {(path: Position[], answer: string) => void} */
function explainDeadEnd(path, answer) {
  const guess = path[path.length - 1][2];
  const earlier = path.length > 1 ? " Or an earlier answer is wrong, and Undo takes it back." : "";
  element("dead-end").textContent = "";
  append(element("dead-end"), "p",
    `No secret that is left gives ${answer} for ${guess}. Count again, with each symbol of the ` +
    `secret only once, and check that your secret keeps the rules above.${earlier}`, "failure");
}

/** @param {Position[]} path */
function drawAnswers(path) {
  const here = path[path.length - 1];
  const next = successors(here);
  element("dead-end").textContent = "";
  for (const button of element("answers").querySelectorAll("button")) {
    const position = next.find((each) => answerCode(each) === button.id);
    button.disabled = isWin(here);
    button.classList.toggle("dead", !position);
    button.children[0].textContent =
      !position ? "none" : isWin(position) ? "right" : position[3].toLocaleString("en");
    onSingleClick(button, () => position ?
      go([...path, position]) : explainDeadEnd(path, String(button.getAttribute("aria-label"))));
  }
}

/** @param {Position[]} path */
function drawHistory(path) {
  const list = element("history");
  list.textContent = "";
  path.slice(1).forEach((position, turn) => {
    const line = append(list, "li");
    append(line, "code", path[turn][2]);
    line.append(` got ${answerText(position)}`);
  });
}

/**
 * @param {string} id
 * @param {Position[]} path where the button leads
 * @param {boolean} enabled
 */
function wire(id, path, enabled) {
  element(id).toggleAttribute("disabled", !enabled);
  element(id).onclick = () => go(path);
}

/** @param {Position[]} path from the root to the position to show */
function draw(path) {
  const position = path[path.length - 1];
  const [, , guess, secrets] = position;
  const won = isWin(position);
  element("prompt").textContent = won ? "The secret is" : `Guess ${path.length}`;
  element("guess").textContent = guess;
  element("left").textContent = won
    ? `Found with guess ${path.length - 1}`
    : `${counted(secrets, "secret")} left`;
  drawAnswers(path);
  drawHistory(path);
  wire("undo", path.slice(0, -1), path.length > 1);
  wire("restart", path.slice(0, 1), path.length > 1);
}

/**
 * The address keeps the walk. If the button that had the focus is now disabled, another gets it.
 * @param {Position[]} path
 */
function go(path) {
  draw(path);
  history.replaceState(null, "", `#${path.slice(1).map(answerCode).join(",")}`);
  if (!document.activeElement || !document.activeElement.matches("button:enabled")) {
    /** @type {HTMLElement} */ (document.querySelector("button:enabled")).focus();
  }
}

/** @param {Position} root the walk goes from here as far as the address's answers lead */
function followAddress(root) {
  const path = [root];
  for (const code of location.hash.slice(1).split(",")) {
    const position = successors(path[path.length - 1]).find((each) => answerCode(each) === code);
    if (!position) {
      break;
    }
    path.push(position);
  }
  draw(path);
}

const tree = JSON.parse(String(element("tree").textContent));
makeAnswers(tree[2].length);
followAddress(tree);
window.addEventListener("hashchange", () => followAddress(tree));
