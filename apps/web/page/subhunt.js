// The screen of Submarine Hunter.
/// <reference path="../../../core/report/web/viewer.js" />
/* global Board, CELL, addShape, announce, append, element, fillChoices, onSingleClick, store,
   viewer */
/* exported SubhuntScreen */
"use strict";

/**
 * @typedef {object} SubhuntState What web_subhunt.c tells.
 * @property {string} opponent
 * @property {{name: string, difficulty: string, summary: string}[]} players
 * @property {number} size
 * @property {number} win
 * @property {number} turns
 * @property {number} ownScore
 * @property {number} foeScore
 * @property {Cell} at
 * @property {Turn[]} latest the player's and the foe's by turns
 * @property {number[]} sonar the odds of each cell, row by row
 * @property {string} narration
 * @property {string} refusal
 * @property {string} [ending] this and the next two come when the game is over
 * @property {string} [frames]
 * @property {boolean} [won]
 */

/** @type {Record<string, [string, number, number]>} Each key's direction, and its step. */
const ARROWS = {
  arrowleft: ["left", -1, 0], arrowright: ["right", 1, 0],
  arrowup: ["up", 0, -1], arrowdown: ["down", 0, 1],
};
/** @type {Record<string, string>} The buttons that letters stand for. */
const KEYS_IN_PLAY = {
  l: "left", r: "right", u: "up", d: "down", n: "sonar", s: "surrender", o: "subhunt-change",
};
/** @type {Record<string, string>} */
const KEYS_AFTERWARDS = {a: "subhunt-again", v: "watch", o: "subhunt-change"};
const MOST_PIPS = 10;
const LEAST_PRINTED_ODDS = 0.095;

/** @type {(turn: Turn) => string} */
function turnInBrief({what, target}) {
  if (target) {
    return `${what === "hit" ? "HIT" : "miss"} ${target.x},${target.y}`;
  }
  return what === "none" ? "" : what;
}

class SubhuntScreen {
  constructor() {
    this.root = element("subhunt");
    this.board = new Board(element("sea"), ["You"]);
    this.typed = /** @type {HTMLInputElement} */ (element("move"));
    /** @type {SubhuntState | null} */
    this.state = null;
    this.aim = 0; // the index of the cell that the keyboard is on
    this.showsSonar = store.read("sonar", true);
    element("sonar").onclick = () => this.toggleSonar();
    element("replay").addEventListener("close", () => viewer.go(0));
    onSingleClick(element("watch"), () => this.watch());
    // A shot by mouse must leave the arrows to the submarine.
    element("sea").onmousedown = (event) => event.preventDefault();
  }

  /** @param {Game} game */
  open(game) {
    this.state = null;
    for (const [direction] of Object.values(ARROWS)) {
      element(direction).onclick = () => game.play(direction);
    }
    element("typed-move").onsubmit = (event) => {
      event.preventDefault();
      if (this.typed.value.trim()) {
        game.play(this.typed.value);
      }
      this.typed.value = "";
    };
  }

  terms() {
    const {opponent, size, win} = /** @type {SubhuntState} */ (this.state);
    return Object.entries({opponent, size: String(size), win: String(win)});
  }

  /** @type {(game: Game, state: SubhuntState) => void} */
  drawTerms(game, {opponent, players, size, win, at}) {
    const foe = players.filter(({name}) => name === opponent)[0];
    element("subhunt-terms").textContent = `${size} by ${size}, first to ${win}`;
    element("foe-name").textContent = element("foe-column").textContent = opponent;
    element("foe-summary").textContent = `${opponent} (${foe.difficulty}) ${foe.summary}.`;
    const choices = players.map(({name, difficulty}) => [name, `${name} (${difficulty})`]);
    fillChoices("opponent", choices);
    this.board.drawSea(size);
    this.board.cells.forEach((cell, index) => {
      cell.setAttribute("role", "gridcell");
      cell.tabIndex = -1;
      onSingleClick(cell, () => game.play(`${index % size} ${Math.floor(index / size)}`));
    });
    this.aim = at.y * size + at.x;
    this.board.cells[this.aim].tabIndex = 0;
  }

  drawSonar() {
    const {size, sonar, at, ending} = /** @type {SubhuntState} */ (this.state);
    const shown = this.showsSonar && !ending;
    element("sonar").setAttribute("aria-pressed", String(this.showsSonar));
    this.board.sonar.textContent = "";
    sonar.forEach((odds, index) => {
      const [x, y] = [index % size, Math.floor(index / size)];
      const own = x === at.x && y === at.y;
      const chance = shown ? `, chance ${(100 * odds).toFixed(1)}%` : "";
      this.board.cells[index].setAttribute("aria-label", `${x},${y}${own ? ", you" : ""}${chance}`);
      if (shown && odds > 0) {
        const r = Math.min(4.3, 0.4 + 7 * Math.sqrt(odds));
        addShape(this.board.sonar, "circle", {cx: x * CELL, cy: y * CELL, r});
      }
      if (shown && odds >= LEAST_PRINTED_ODDS && !own) {
        addShape(this.board.sonar, "text", {x: x * CELL, y: y * CELL}).textContent =
          `${Math.round(100 * odds)}%`;
      }
    });
  }

  toggleSonar() {
    this.showsSonar = !this.showsSonar;
    store.write("sonar", this.showsSonar);
    this.drawSonar();
  }

  /** @param {SubhuntState} state */
  drawScores({ownScore, foeScore, win}) {
    [ownScore, foeScore].forEach((score, seat) => {
      element(`score-${seat}`).textContent = String(score);
      const pips = element(`pips-${seat}`);
      pips.textContent = "";
      for (let i = 0; win <= MOST_PIPS && i < win; i++) {
        append(pips, "i", "", i < score ? "full" : "");
      }
    });
  }

  /** @param {SubhuntState} state */
  drawLog({latest, turns}) {
    const log = element("log");
    log.textContent = "";
    for (let i = latest.length - 2, number = turns; i >= 0; i -= 2, number--) {
      const row = append(log, "tr");
      append(row, "td", String(number));
      for (const turn of latest.slice(i, i + 2)) {
        append(row, "td", turnInBrief(turn), turn.what === "hit" ? `hit seat-${turn.mover}` : "");
      }
    }
  }

  /** @type {(game: Game, reply: unknown) => void} */
  draw(game, reply) {
    const state = /** @type {SubhuntState} */ (reply);
    const {at, ending = "", refusal, narration, opponent} = state;
    if (!this.state) {
      this.drawTerms(game, state);
    }
    if (!this.state || this.state.turns !== state.turns) {
      this.board.drawShots(state.latest);
    }
    this.state = state;
    this.board.drawSubs([at]);
    this.drawSonar();
    this.drawScores(state);
    this.drawLog(state);
    const opening = ending ? "" : "The foe is hidden. Choose a cell to fire at, or move.";
    const told = refusal || narration || opening;
    element("narration").textContent = told;
    element("narration").classList.toggle("refusal", Boolean(refusal));
    element("ending").textContent = ending;
    element("subhunt-over").classList.toggle("won", Boolean(state.won));
    element("subhunt-over").hidden = !ending;
    element("helm").hidden = element("typed-move").hidden = Boolean(ending);
    this.root.classList.toggle("over", Boolean(ending));
    announce(`${told} You are at ${at.x},${at.y}. ` +
      `You ${state.ownScore}, ${opponent} ${state.foeScore}. ${ending}`);
    if (ending) {
      game.finish();
      element("subhunt-over").focus({preventScroll: true});
    }
  }

  watch() {
    const {size, opponent, ending, frames} = /** @type {SubhuntState} */ (this.state);
    const option = new Option();
    Object.assign(option.dataset, {size, first: "You", second: opponent, ending, frames});
    viewer.games.replaceChildren(option);
    viewer.load();
    /** @type {HTMLDialogElement} */ (element("replay")).showModal();
    viewer.root.focus();
    viewer.playOrPause();
  }

  /** Moves the keyboard's sight, which stops at the edges. */
  moveAim(dx = 0, dy = 0) {
    const {size} = /** @type {SubhuntState} */ (this.state);
    const within = (/** @type {number} */ value) => Math.max(0, Math.min(value, size - 1));
    this.board.cells[this.aim].tabIndex = -1;
    this.aim = within(Math.floor(this.aim / size) + dy) * size + within((this.aim % size) + dx);
    this.board.cells[this.aim].tabIndex = 0;
    this.board.cells[this.aim].focus();
  }

  /** @type {(game: Game, event: KeyboardEvent) => void} */
  press(game, event) {
    const key = event.key.toLowerCase();
    const sight = this.board.cells[this.aim];
    const aiming = event.target === sight;
    const [direction, dx, dy] = ARROWS[key] || [];
    const over = game.saved.over;
    const button = (over ? KEYS_AFTERWARDS : KEYS_IN_PLAY)[key];
    const typing = event.target === this.typed && !(direction && this.typed.value === "");
    if (key === "escape") {
      this.root.focus({preventScroll: true});
    } else if (typing || (over && !button)) {
      return;
    } else if (button) {
      element(button).click();
    } else if (direction && !aiming) {
      game.play(direction);
    } else if (aiming && ["f", "enter", " "].includes(key)) {
      sight.dispatchEvent(new MouseEvent("click"));
    } else if (direction || key === "f") {
      this.moveAim(dx, dy);
    } else {
      if (/^\d$/.test(key)) {
        this.typed.focus();
      }
      return;
    }
    event.preventDefault();
  }
}
