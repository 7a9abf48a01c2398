// A game is its address, its seed and the lines that were played. Those are what is stored, and a
// reload plays them again.
/* global Engine, Review, element, store */
/* exported Game, announce */
"use strict";

/**
 * @typedef {object} SavedGame
 * @property {string} seed
 * @property {string[]} lines
 * @property {boolean} over and its hand, if it has one, is among the stored hands
 *
 * @typedef {object} GameScreen
 * @property {HTMLElement} root
 * @property {(game: Game) => void} open is called before the first state of a game
 * @property {(game: Game, state: unknown) => Promise<void> | void} draw
 * @property {() => [string, string][]} terms gives the options of the game, with their defaults
 * @property {(game: Game, event: KeyboardEvent) => void} press
 */

/**
 * Tells a screen reader. A new node is read out even if it says what the last one said.
 * @param {string} text
 */
function announce(text) {
  const line = document.createElement("p");
  line.textContent = text;
  element("spoken").replaceChildren(line);
}

/** A seed of 53 bits, as the terminal games draw it. */
function drawSeed() {
  const [high, low] = crypto.getRandomValues(new Uint32Array(2));
  return String((high >>> 11) * 2 ** 32 + low);
}

class Game {
  /**
   * @param {URLSearchParams} address
   * @param {GameScreen} view
   */
  constructor(address, view) {
    this.address = address;
    this.kind = String(address.get("game"));
    this.key = Game.keyOf(address);
    this.view = view;
    this.engine = new Engine();
    this.tasks = 0;
    this.leaving = false; // it is being given up to make way for another
    /** @type {Review | null} */
    this.startedReview = null;
    /** @type {SavedGame} */
    this.saved = store.read(this.key, null) ||
      {seed: address.get("seed") || drawSeed(), lines: [], over: false};
  }

  /** @param {URLSearchParams} address */
  static keyOf(address) {
    return `game:${[...address].map((pair) => pair.join("=")).sort().join("&")}`;
  }

  get review() {
    return (this.startedReview = this.startedReview || new Review(this));
  }

  close() {
    this.engine.close();
    if (this.startedReview) {
      this.startedReview.engine.close();
    }
  }

  /**
   * The page counts as busy until the task is done, and shows the error if it fails.
   * @param {() => Promise<void>} task
   */
  async run(task) {
    const main = element("main");
    this.tasks++;
    main.setAttribute("aria-busy", "true");
    try {
      await task();
    } catch (error) {
      this.view.root.hidden = true;
      element("problem").hidden = false;
      element("cause").textContent = /** @type {Error} */ (error).message;
    }
    main.setAttribute("aria-busy", String(--this.tasks > 0));
  }

  /** Starts the game, or takes it up where it was left. */
  resume() {
    return this.run(async () => {
      const states = await Promise.all([
        this.engine.start(this.address, this.saved.seed),
        ...this.saved.lines.map((line) => this.engine.call("play", line)),
      ]);
      store.write(this.key, this.saved);
      store.write(`latest:${this.kind}`, String(this.address));
      store.write("latest", String(this.address));
      this.view.open(this);
      this.view.root.hidden = false;
      await this.view.draw(this, states.pop());
    });
  }

  /** @param {string} line as it would be typed in a terminal */
  async play(line) {
    if (!this.saved.over) {
      this.saved.lines.push(line);
      store.write(this.key, this.saved);
      await this.run(async () => this.view.draw(this, await this.engine.call("play", line)));
    }
  }

  /** Notes the end, and offers the link that deals the same game again. */
  finish() {
    this.saved.over = true;
    store.write(this.key, this.saved);
    const same = new URLSearchParams(this.address);
    same.set("seed", this.saved.seed);
    const link = /** @type {HTMLAnchorElement} */ (this.view.root.querySelector(".same"));
    link.href = `#${same}`;
    link.textContent = `seed ${this.saved.seed}`;
  }
}
