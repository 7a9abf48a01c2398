// The review of a game of Bulls and Cows. An engine of its own follows the game, and works on the
// early rows, which take longest, while the player thinks.
/* global Engine, announce, append, element */
/* exported Review */
"use strict";

/**
 * @typedef {object} ReviewRow
 * @property {string[]} cells the attempt, guess, answer, fit, best guess, loss and luck
 * @property {string} summary of the rows so far
 * @property {string} key
 */

class Review {
  /** @param {Game} game */
  constructor(game) {
    this.game = game;
    this.engine = new Engine();
    this.followed = 0; // how many of the game's lines the engine has
    /** @type {Promise<unknown>[]} */
    this.rows = [];
    // The game's own engine meets the same errors, and reports them.
    this.engine.start(game.address, game.saved.seed).catch(() => null);
  }

  /** @param {number} count of the rows that are wanted */
  prepare(count) {
    const {lines} = this.game.saved;
    for (const line of lines.slice(this.followed).filter((each) => each !== "hint")) {
      this.engine.call("play", line).catch(() => null);
    }
    this.followed = lines.length;
    while (this.rows.length < count) {
      this.rows.push(this.engine.call("review"));
    }
  }

  /** @type {(count: number, pegs: Pegs) => Promise<void>} */
  async show(count, pegs) {
    const body = element("review-rows");
    const summary = element("review-summary");
    body.textContent = element("review-key").textContent = "";
    element("review").hidden = false;
    this.prepare(count);
    for (const [index, coming] of this.rows.entries()) {
      summary.textContent = `Weighing guess ${index + 1} of ${count}…`;
      const review = /** @type {ReviewRow} */ (await coming);
      const [attempt, guess, , , best, lost, luck] = review.cells.map((cell) => cell.trim());
      const row = append(body, "tr");
      append(row, "td", attempt);
      pegs.append(append(row, "td", "", "text"), guess);
      pegs.append(append(row, "td", "", "text"), best);
      append(row, "td", lost);
      const [figure, mood = ""] = luck.split(" ");
      append(append(row, "td", figure), "small", ` ${mood}`, mood);
      summary.textContent = review.summary;
      // The first line of the key is for a column that the game's own rows show.
      element("review-key").textContent = review.key.split("\n").slice(1).join("\n");
    }
    announce(`${element("result").textContent} ${summary.textContent}`);
  }
}
