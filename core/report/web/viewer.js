// Draws the frames of wire/frames.h. It knows no rule of the game.
/// <reference path="board.js" />
/* global Board */
"use strict";

/**
 * @typedef {{x: number, y: number, score: number}} Submarine
 * @typedef {object} Frame A turn, and how things stand after it.
 * @property {Submarine[]} subs
 * @property {number} mover
 * @property {string} what "hit", "miss", the direction of a step, or "none" at the start
 * @property {Cell | null} target
 */

const HIT_LINGER = 4; // a hit stays for the length of this many turns

/** @type {(text: string) => Frame} */
function parseFrame(text) {
  const words = text.split(" ");
  const [ax, ay, aScore, bx, by, bScore, mover, , x, y] = words.map(Number);
  return {
    subs: [{x: ax, y: ay, score: aScore}, {x: bx, y: by, score: bScore}],
    mover,
    what: words[7],
    target: x === undefined ? null : {x, y},
  };
}

/** @type {(frame: Frame) => string} */
function describe({mover, what, target}) {
  const who = "AB"[mover];
  if (target) {
    return `${who} fires at ${target.x},${target.y} and ${what === "hit" ? "HITS" : "misses"}.`;
  }
  return what === "none" ? "the start." : `${who} moves ${what}.`;
}

class Viewer {
  /** @param {HTMLElement} root */
  constructor(root) {
    this.root = root;
    this.games = /** @type {HTMLSelectElement} */ (this.find(".games"));
    this.speed = /** @type {HTMLSelectElement} */ (this.find(".speed"));
    this.slider = /** @type {HTMLInputElement} */ (this.find("input"));
    this.board = new Board(this.find("svg"), ["A", "B"]);
    /** @type {Frame[]} */
    this.frames = [];
    this.ending = "";
    this.turn = 0;
    this.timer = 0; // 0 while it is paused
    this.byPointer = false; // or the latest input came from the keyboard
  }

  /** @param {string} selector */
  find(selector) {
    return /** @type {HTMLElement} */ (this.root.querySelector(selector));
  }

  get last() {
    return this.frames.length - 1;
  }

  /** Stands at the start of the game that is picked. */
  load() {
    const game = /** @type {Record<string, string>} */ (this.games.selectedOptions[0].dataset);
    this.games.hidden = this.games.length === 1;
    this.frames = game.frames.split(",").map(parseFrame);
    this.ending = game.ending;
    this.find(".seat-0 .name").textContent = game.first;
    this.find(".seat-1 .name").textContent = game.second;
    this.slider.max = String(this.last);
    const ticks = this.find("datalist");
    ticks.textContent = "";
    this.frames.forEach((frame, turn) => {
      if (frame.what === "hit") {
        ticks.append(new Option("", String(turn)));
      }
    });
    this.board.drawSea(Number(game.size));
    this.go(0);
  }

  draw() {
    const frame = this.frames[this.turn];
    frame.subs.forEach(({score}, seat) => {
      this.find(`.seat-${seat} .score`).textContent = String(score);
    });
    this.board.drawSubs(frame.subs);
    this.board.drawShots(this.frames.slice(0, this.turn + 1));
    this.slider.value = String(this.turn);
    this.find("[name=play]").textContent = this.timer ? "Pause" : "Play";
    const caption = this.find(".caption");
    caption.setAttribute("aria-live", this.timer ? "off" : "polite");
    caption.textContent = `Turn ${this.turn} of ${this.last}: ${describe(frame)}`;
    this.find(".ending").textContent = this.turn === this.last ? this.ending : "";
  }

  /**
   * Shows a turn, and then plays on or stays there.
   * @param {number} turn
   */
  go(turn, playing = false) {
    window.clearTimeout(this.timer);
    this.timer = 0;
    this.turn = Math.max(0, Math.min(turn, this.last));
    if (playing && this.turn < this.last) {
      const stay = this.frames[this.turn].what === "hit" ? HIT_LINGER : 1;
      const next = () => this.go(this.turn + 1, true);
      this.timer = window.setTimeout(next, (1000 * stay) / Number(this.speed.value));
    }
    this.draw();
  }

  playOrPause() {
    this.go(this.turn === this.last ? 0 : this.turn, this.timer === 0);
  }

  goToNextHit() {
    const hit = this.frames.findIndex((frame, turn) => turn > this.turn && frame.what === "hit");
    this.go(hit < 0 ? this.last : hit);
  }

  /**
   * What the buttons do, by name.
   * @returns {Record<string, () => void>}
   */
  get actions() {
    return {
      back: () => this.go(this.turn - 1),
      play: () => this.playOrPause(),
      step: () => this.go(this.turn + 1),
      hit: () => this.goToNextHit(),
      start: () => this.go(0),
      end: () => this.go(this.last),
    };
  }

  /** @param {KeyboardEvent} event */
  press(event) {
    /** @type {Record<string, string>} */
    const names = {
      " ": "play", arrowleft: "back", arrowright: "step", n: "hit", home: "start", end: "end",
    };
    this.byPointer = false;
    const name = names[event.key.toLowerCase()];
    const taken = event.target instanceof HTMLSelectElement ||
      (event.target instanceof HTMLButtonElement && name === "play");
    if (name && !taken && !event.altKey && !event.ctrlKey && !event.metaKey) {
      event.preventDefault();
      this.actions[name]();
    }
  }

  /** A button or a list that was used by mouse must not keep Space and the arrows for itself. */
  takeKeysBack() {
    if (this.byPointer) {
      this.root.focus({preventScroll: true});
    }
  }

  listen() {
    for (const button of this.root.querySelectorAll("button")) {
      button.addEventListener("click", this.actions[button.name]);
      button.addEventListener("click", () => this.takeKeysBack());
    }
    this.root.addEventListener("pointerdown", () => (this.byPointer = true));
    this.root.addEventListener("change", () => this.takeKeysBack());
    this.games.addEventListener("change", () => this.load());
    this.slider.addEventListener("input", () => this.go(this.slider.valueAsNumber));
    // In a longer page the keys also scroll, so there the viewer takes them only when it has focus.
    const scope = this.root.matches("h1 + *") ? document.body : this.root;
    scope.addEventListener("keydown", (event) => this.press(event));
    this.root.tabIndex = -1;
  }
}

const viewer = new Viewer(/** @type {HTMLElement} */ (document.querySelector(".viewer")));
viewer.listen();
if (viewer.games.length > 0) {
  viewer.load();
}
