// The screen of Bulls and Cows: alone, in a race, and with the computer guessing.
/* global Pegs, announce, append, appendAnswer, element, fillChoices, keepHand,
   onSingleClick */
/* exported BullsScreen */
"use strict";

/**
 * @typedef {object} Clue
 * @property {string} guess
 * @property {number} bulls
 * @property {number} cows
 * @property {string} answer in words
 * @property {string} fit how many secrets it leaves
 * @property {boolean} suspect it may be the wrong one of answers that contradict each other
 *
 * @typedef {object} BullsState What web_bulls.c tells.
 * @property {string} title
 * @property {string} rules
 * @property {string} alphabet
 * @property {string} repeats
 * @property {number} digits
 * @property {number} attempts
 * @property {string[]} solvers
 * @property {number} solver
 * @property {Clue[]} yours
 * @property {Clue[]} mine
 * @property {"hiding" | "guessing" | "answering" | "over"} phase
 * @property {string} question
 * @property {string} message
 * @property {string} warning
 * @property {string} hint
 * @property {string} asked the computer's guess that awaits its answer
 * @property {string} hidden the player's secret in a race
 * @property {string} result
 * @property {boolean} hasHand
 * @property {boolean} won
 */

const MOST_EMPTY_ROWS = 12;
const MOST_DIGITS_REVIEWED_EARLY = 5; // a longer code would keep a phone busy all through the game

class BullsScreen {
  constructor() {
    this.root = element("bulls");
    this.line = /** @type {HTMLInputElement} */ (element("line"));
    this.form = /** @type {HTMLFormElement} */ (element("console"));
    /** @type {BullsState | null} */
    this.state = null;
    this.pegs = new Pegs("", "");
    this.line.oninput = () => this.drawDraft();
    element("erase").onclick = () => this.setLine(this.line.value.slice(0, -1));
    onSingleClick(element("enter"), () => this.form.requestSubmit());
    element("answer-keys").onchange = () => {
      const chosen = new FormData(this.form);
      this.setLine(`${chosen.get("bulls") || 0} ${chosen.get("cows") || 0}`);
    };
  }

  /** @param {Game} game */
  open(game) {
    this.state = null;
    this.form.reset();
    this.root.dataset.kind = game.kind;
    this.form.onsubmit = (event) => {
      event.preventDefault();
      const line = this.line.value.trim();
      this.form.reset();
      if (line || this.root.dataset.phase === "hiding") {
        game.play(line);
      }
    };
    for (const command of ["hint", "undo", "list"]) {
      onSingleClick(element(command), () => game.play(command));
    }
  }

  terms() {
    const {digits, alphabet, repeats, solvers, solver} = /** @type {BullsState} */ (this.state);
    return Object.entries({digits: String(digits), alphabet, repeats, solver: solvers[solver]});
  }

  /** @param {string} text */
  setLine(text) {
    this.line.value = text;
    this.drawDraft();
  }

  /** @param {string} symbol it replaces a hint, as a typed one does */
  addSymbol(symbol) {
    const {hint, digits} = /** @type {BullsState} */ (this.state);
    const offered = this.line.value === hint && this.line.selectionStart === 0;
    this.setLine(((offered ? "" : this.line.value) + symbol).slice(0, digits));
  }

  /** Shows what has been typed in the row that it is for, unless it is a word such as "hint". */
  drawDraft() {
    const {phase, digits, alphabet} = /** @type {BullsState} */ (this.state);
    const draft = this.root.querySelector(".draft");
    if (draft) {
      const typed = this.line.value.trim().replace(/^guess /, "").toUpperCase();
      const isCode = [...typed].every((symbol) => alphabet.toUpperCase().includes(symbol));
      draft.textContent = "";
      this.pegs.append(draft, isCode ? typed : "", digits);
    }
    const hiding = this.line.value ? "Hide" : "Keep it";
    const labels = {hiding, guessing: "Guess", answering: "Answer", over: ""};
    element("enter").textContent = labels[phase];
  }

  /** @param {BullsState} state */
  drawTerms({title, rules, alphabet, repeats, digits, solvers}) {
    this.pegs = new Pegs(alphabet, repeats);
    this.root.style.setProperty("--digits", String(digits));
    this.root.classList.toggle("long", digits > (this.root.dataset.kind === "race" ? 4 : 6));
    element("bulls-title").textContent = title;
    element("bulls-terms").textContent = rules;
    fillChoices("solver", solvers.map((name) => [name, name]));
    const keys = element("keys");
    keys.textContent = "";
    keys.style.setProperty("--columns", String(alphabet.length > 6 ? 5 : alphabet.length));
    for (const symbol of alphabet) {
      const key = append(keys, "button", symbol, this.pegs.classesOf(symbol));
      key.setAttribute("type", "button");
      key.onclick = () => this.addSymbol(symbol);
    }
    for (const name of ["bulls", "cows"]) {
      const row = element(`count-${name}`);
      row.textContent = "";
      for (let count = 0; count <= digits; count++) {
        const label = append(row, "label");
        Object.assign(append(label, "input"), {type: "radio", name, value: count});
        append(label, "span", String(count));
      }
    }
  }

  /** @type {(list: HTMLElement, classes?: string) => HTMLElement} */
  static appendRow(list, classes) {
    const row = append(list, "li", "", classes);
    append(row, "span", String(list.children.length), "number");
    return row;
  }

  /** @type {(game: Game, list: HTMLElement, clues: Clue[], digits: number) => void} */
  drawClues(game, list, clues, digits) {
    list.textContent = "";
    clues.forEach((clue, index) => {
      const found = clue.bulls === digits;
      const row = BullsScreen.appendRow(list, clue.suspect ? "suspect" : found ? "found" : "clue");
      this.pegs.append(row, clue.guess);
      appendAnswer(row, clue, digits);
      if (clue.suspect) {
        const undo = append(row, "button", "Undo");
        undo.setAttribute("aria-label", `Undo answer ${index + 1}`);
        onSingleClick(undo, () => game.play(`undo ${index + 1}`));
      } else {
        append(append(row, "span", clue.fit, "fit"), "small", " fit");
      }
    });
  }

  /** @type {(game: Game, state: BullsState) => void} */
  drawRows(game, {yours, mine, digits, attempts, phase, asked, hidden}) {
    this.drawClues(game, element("yours"), yours, digits);
    this.drawClues(game, element("mine"), mine, digits);
    if (phase === "guessing") {
      append(BullsScreen.appendRow(element("yours"), "current"), "span", "", "draft");
      const rows = game.kind === "bulls" ? Math.min(attempts, MOST_EMPTY_ROWS) : 0;
      while (element("yours").children.length < rows) {
        const row = BullsScreen.appendRow(element("yours"), "empty");
        row.setAttribute("aria-hidden", "true");
        this.pegs.append(row, "", digits);
      }
    }
    if (asked) {
      this.pegs.append(BullsScreen.appendRow(element("mine"), "current"), asked);
    }
    const secret = element("secret");
    secret.textContent = phase === "hiding" || hidden ? "Your secret" : "";
    if (phase === "hiding") {
      append(secret, "span", "", "draft");
    } else if (hidden) {
      this.pegs.append(secret, hidden);
    }
  }

  /** @type {(game: Game, state: BullsState) => void} */
  drawConsole(game, {phase, question, message, warning, hint, hidden, mine, result, won}) {
    const answers = game.kind !== "bulls" && !hidden && phase !== "hiding";
    const hiding = phase === "hiding" && !message ?
      "Hide a secret for me to find. Or keep it in your head, and answer my guesses yourself." : "";
    this.root.dataset.phase = phase;
    element("message").textContent = `${hiding}${message}${warning}`.trim();
    element("question").textContent = question.replace(/( \(.*)?: $/, "");
    element("keys").hidden = phase === "answering";
    element("answer-keys").hidden = phase !== "answering";
    element("hint").hidden = phase !== "guessing";
    element("undo").hidden = !answers;
    element("undo").toggleAttribute("disabled", mine.length === 0);
    element("list").hidden = !answers || phase !== "answering";
    element("give-up").hidden = game.kind === "assist" || phase === "hiding";
    element("result").textContent = result || "You left the game.";
    element("bulls-over").classList.toggle("won", won);
    element("bulls-over").hidden = phase !== "over";
    this.form.hidden = phase === "over";
    this.line.inputMode = phase === "answering" ? "text" : "none";
    if (hint && !this.line.value) {
      this.line.value = hint;
      this.line.focus();
      this.line.select();
    }
    this.drawDraft();
  }

  /** @type {(before: BullsState | null, state: BullsState) => void} */
  static tell(before, {yours, mine, message, result, question}) {
    /** @type {(who: string) => (clue: Clue) => string} */
    const sentence = (who) => ({guess, answer, fit}) =>
      `${who} guessed ${[...guess].join(" ")}: ${answer}. Secrets that fit: ${fit}.`;
    announce([
      ...yours.slice(before ? before.yours.length : 0).map(sentence("You")),
      ...mine.slice(before ? before.mine.length : 0).map(sentence("I")),
      message,
      result || question,
    ].join(" "));
  }

  /** @type {(game: Game, reply: unknown) => Promise<void>} */
  async draw(game, reply) {
    const state = /** @type {BullsState} */ (reply);
    const before = this.state;
    if (before && before.phase === "over") {
      return;
    }
    if (!before) {
      this.drawTerms(state);
    }
    if (game.kind === "race") {
      element("mine-title").textContent = `Me, as ${state.solvers[state.solver]}`;
    }
    this.state = state;
    element("review").hidden = true;
    this.drawRows(game, state);
    this.drawConsole(game, state);
    BullsScreen.tell(before, state);
    const latest = [...this.root.querySelectorAll(".current")].pop();
    if (latest) {
      latest.scrollIntoView({block: "nearest"});
    }
    if (state.phase === "over") {
      element("bulls-over").focus();
      await this.conclude(game, state);
    } else if (state.yours.length > 1 && state.digits <= MOST_DIGITS_REVIEWED_EARLY) {
      game.review.prepare(state.yours.length - 1);
    }
  }

  /** @type {(game: Game, state: BullsState) => Promise<void>} */
  async conclude(game, {hasHand, yours}) {
    if (hasHand && !game.saved.over) {
      await keepHand(game);
    }
    game.finish();
    if (!game.leaving && yours.length > 0) {
      await game.review.show(yours.length, this.pegs);
    }
  }

  /** @type {(game: Game, event: KeyboardEvent) => void} */
  press(game, event) {
    const typing = /^(\S|Backspace)$/u.test(event.key);
    const idle = event.key === "Enter" && event.target === document.body;
    if (!game.saved.over && (typing || idle)) {
      this.line.focus();
    }
  }
}
