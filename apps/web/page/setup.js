// The form that starts a game. Its fields bear the names of the options, and the core checks them.
/* global Engine, element */
/* exported fillChoices, askForGame */
"use strict";

const setupForm = /** @type {HTMLFormElement} */ (element("setup-form"));

/** @type {(name: string) => HTMLInputElement} */
function field(name) {
  return /** @type {HTMLInputElement} */ (setupForm.elements.namedItem(name));
}

/** @type {(name: string, choices: string[][]) => void} Each choice is a value and its label. */
function fillChoices(name, choices) {
  field(name).replaceChildren(...choices.map(([value, label]) => new Option(label, value)));
}

/** @param {Iterable<[string, string]>} values */
function fillFields(values) {
  for (const [name, value] of values) {
    if (field(name) && field(name).type === "checkbox") {
      field(name).checked = true;
    } else if (field(name)) {
      field(name).value = value;
    }
  }
}

/** @type {(kind: string) => URLSearchParams} An empty field leaves the choice to the core. */
function addressOfForm(kind) {
  const address = new URLSearchParams({game: kind});
  new FormData(setupForm).forEach((value, name) => {
    if (String(value).trim()) {
      address.set(name, field(name).type === "checkbox" ? "" : String(value).trim());
    }
  });
  return address;
}

/**
 * @param {Game} game the form starts from its options
 * @param {(address: URLSearchParams) => void} start is given options that the core accepts
 */
function askForGame(game, start) {
  const dialog = /** @type {HTMLDialogElement} */ (element("setup"));
  setupForm.reset();
  for (const group of setupForm.querySelectorAll("fieldset")) {
    group.hidden = group.disabled = !String(group.dataset.games).split(" ").includes(game.kind);
  }
  fillFields(game.view.terms());
  fillFields([...game.address].filter(([name]) => ["attempts", "no-leading-zero"].includes(name)));
  for (const preset of element("presets").querySelectorAll("button")) {
    preset.onclick = () => {
      field("no-leading-zero").checked = false;
      fillFields(new URLSearchParams(preset.value));
    };
  }
  element("setup-error").textContent = "";
  setupForm.onsubmit = async (event) => {
    event.preventDefault();
    const address = addressOfForm(game.kind);
    const trial = new Engine();
    try {
      await trial.start(address, "0");
      if (dialog.open) {
        dialog.close();
        start(address);
      }
    } catch (error) {
      element("setup-error").textContent = /** @type {Error} */ (error).message;
    }
    trial.close();
  };
  dialog.showModal();
}
