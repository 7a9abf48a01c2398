// The review of a game of Bulls and Cows. It grows a row at a time, as the core works them out.
/* global announce, append, element */
/* exported showReview */
"use strict";

/**
 * @typedef {object} ReviewRow
 * @property {string[]} cells the attempt, guess, answer, fit, best guess, loss and luck
 * @property {string} summary of the rows so far
 * @property {string} key
 */

/** @type {(game: Game, rows: number, pegs: Pegs) => Promise<void>} */
async function showReview(game, rows, pegs) {
  const body = element("review-rows");
  const summary = element("review-summary");
  body.textContent = element("review-key").textContent = "";
  element("review").hidden = false;
  for (let done = 0; done < rows; done++) {
    summary.textContent = `Weighing guess ${done + 1} of ${rows}…`;
    const review = /** @type {ReviewRow} */ (await game.engine.call("review"));
    const [attempt, guess, , , best, lost, luck] = review.cells.map((cell) => cell.trim());
    const row = append(body, "tr");
    append(row, "td", attempt);
    pegs.append(append(row, "td", "", "text"), guess);
    pegs.append(append(row, "td", "", "text"), best);
    append(row, "td", lost);
    const [figure, mood = ""] = luck.split(" ");
    append(append(row, "td", `${figure} `), "small", mood, mood);
    summary.textContent = review.summary;
    element("review-key").textContent = review.key.split("\n").slice(1).join("\n");
  }
  announce(`${element("result").textContent} ${summary.textContent}`);
}
