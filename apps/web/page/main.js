// Follows the address, which names the game and its options, and shows the screen for it.
/* global BullsScreen, Game, SubhuntScreen, askForGame, element, onSingleClick, showHands, store */
"use strict";

const subhuntScreen = new SubhuntScreen();
const bullsScreen = new BullsScreen();
/** @type {Game | null} */
let current = null;

/** Without options the page goes on with the latest game. */
function readAddress() {
  const given = location.hash.slice(1);
  const address = new URLSearchParams(given || store.read("latest", ""));
  if (!address.has("game")) {
    address.set("game", "subhunt");
  }
  if (!given) {
    history.replaceState(null, "", `#${address}`);
  }
  return address;
}

/** @param {string} kind */
function drawLinks(kind) {
  for (const link of document.querySelectorAll("a[data-game]")) {
    const [own, ...others] = String(link.getAttribute("data-game")).split(" ");
    const target = own === kind ? location.hash.slice(1) : store.read(`latest:${own}`, "");
    link.setAttribute("href", `#${target || `game=${own}`}`);
    link.setAttribute("aria-current", String([own, ...others].includes(kind)));
  }
  element("modes").hidden = kind === "subhunt";
}

function followAddress() {
  const address = readAddress();
  const kind = String(address.get("game"));
  if (current) {
    current.close();
  }
  current = null;
  document.querySelectorAll("dialog").forEach((dialog) => dialog.close());
  document.querySelectorAll("main > section").forEach((part) => part.setAttribute("hidden", ""));
  document.title = `${kind === "subhunt" ? "Submarine Hunter" : "Bulls and Cows"} · hunch`;
  drawLinks(kind);
  if (kind === "hands") {
    element("main").setAttribute("aria-busy", "false");
    showHands();
  } else {
    current = new Game(address, kind === "subhunt" ? subhuntScreen : bullsScreen);
    current.resume();
  }
}

/**
 * A game that is going on at another address stays there, and is taken up again by going to it.
 * One that the new game replaces is given up, so that its hand is kept.
 * @param {URLSearchParams} address
 */
async function startGame(address) {
  const key = Game.keyOf(address);
  const same = current !== null && current.key === key;
  if (current && same && current.view === bullsScreen && current.saved.lines.length > 0) {
    current.leaving = true;
    await current.play("quit");
  }
  if (same || store.read(key, {over: false}).over) {
    store.write(key, null);
  }
  if (!same) {
    history.pushState(null, "", `#${address}`);
  }
  followAddress();
}

/** @type {(id: string, action: (game: Game) => void) => void} */
function onGameButton(id, action) {
  onSingleClick(element(id), () => current && action(current));
}

/** @type {(game: Game, line: string) => void} */
function confirmLoss(game, line) {
  const dialog = /** @type {HTMLDialogElement} */ (element("confirm"));
  onSingleClick(element("confirmed"), () => {
    dialog.close();
    game.play(line);
  });
  dialog.showModal();
}

for (const name of ["subhunt", "bulls"]) {
  onGameButton(`${name}-change`, (game) => askForGame(game, startGame));
  onGameButton(`${name}-again`, (game) => {
    const address = new URLSearchParams(game.address);
    address.delete("seed");
    startGame(address);
  });
}
onGameButton("surrender", (game) => confirmLoss(game, "surrender"));
onGameButton("give-up", (game) => confirmLoss(game, "quit"));

for (const link of [...document.querySelectorAll("a")].filter((each) => each.matches(".same"))) {
  link.addEventListener("click", (event) => event.preventDefault());
  onSingleClick(link, () => startGame(new URLSearchParams(link.hash.slice(1))));
}
for (const dialog of document.querySelectorAll("dialog")) {
  onSingleClick(/** @type {HTMLElement} */ (dialog.querySelector(".close")), () => dialog.close());
}

document.addEventListener("keydown", (event) => {
  const modified = event.altKey || event.ctrlKey || event.metaKey;
  const taken = modified || document.querySelector("dialog[open]");
  if (current && !current.view.root.hidden && !taken) {
    current.view.press(current, event);
  }
});

// Another tab has played on in the same game, or has added a hand.
window.addEventListener("storage", ({key, newValue}) => {
  if (key === store.prefix + (current ? current.key : "hands") && newValue !== "null") {
    followAddress();
  }
});
window.addEventListener("hashchange", followAddress);
followAddress();
