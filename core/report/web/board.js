// The board of Submarine Hunter, as the game and the viewer both draw it.
/* exported Board */
"use strict";

/**
 * @typedef {{x: number, y: number}} Cell
 * @typedef {object} Turn
 * @property {number} mover the seat, 0 or 1
 * @property {string} what "hit" or "miss" for a shot
 * @property {Cell | null} [target]
 */

const CELL = 10;
const FADING_TURNS = 12;
const RING = "M-3 0a3 3 0 0 0 6 0a3 3 0 0 0-6 0";
const STAR = "M0-6L1.2-3 4.2-4.2 3-1.2 6 0 3 1.2 4.2 4.2 1.2 3 0 6-1.2 3-4.2 4.2-3 1.2-6 0-3-1.2" +
  "-4.2-4.2-1.2-3z";
const HULL = "M-4.6-2.3L-3.5-1.4Q-2.6-2.3-1.2-2.3L-.8-3.7H.1V-4.6H1.3V-4.2H.5V-3.7H1.2L1.5-2.3" +
  "H2.7a1.9 1.9 0 0 1 0 3.8H-1Q-2.6 1.5-3.5.6L-4.6 1.5z";

/** @type {(parent: Element, tag: string, values: Record<string, string|number>) => SVGElement} */
function addShape(parent, tag, values) {
  const shape = parent.appendChild(document.createElementNS(parent.namespaceURI, tag));
  for (const [name, value] of Object.entries(values)) {
    shape.setAttribute(name, String(value));
  }
  return /** @type {SVGElement} */ (shape);
}

/** The middle of cell (0,0) is the origin. */
class Board {
  /**
   * @param {Element} svg
   * @param {string[]} labels one for each submarine that is in sight, by seat
   */
  constructor(svg, labels) {
    this.svg = svg;
    const unread = {"aria-hidden": "true"};
    this.rulers = addShape(svg, "g", {class: "rulers", ...unread});
    this.sea = addShape(svg, "g", {class: "sea"});
    this.sonar = addShape(svg, "g", {class: "sonar", ...unread});
    this.shots = addShape(svg, "g", {class: "shots", ...unread});
    this.subs = labels.map((label, seat) => {
      const sub = addShape(svg, "g", {class: `sub seat-${seat}`, ...unread});
      addShape(sub, "path", {d: HULL});
      addShape(sub, "text", {x: 0.4, y: -0.4}).textContent = label;
      return sub;
    });
    /** @type {SVGElement[]} Row by row. */
    this.cells = [];
  }

  /** @param {number} size */
  drawSea(size) {
    const lettering = Math.min(size * 0.4, 5.5);
    const edge = -CELL / 2 - 1.5 * lettering;
    const side = (size - 0.4) * CELL - edge;
    const middle = edge + 0.65 * lettering;
    this.svg.setAttribute("viewBox", `${edge} ${edge} ${side} ${side}`);
    this.rulers.setAttribute("font-size", String(lettering));
    this.rulers.textContent = this.sea.textContent = "";
    this.cells = [];
    for (let y = 0; y < size; y++) {
      addShape(this.rulers, "text", {x: y * CELL, y: middle}).textContent = String(y);
      addShape(this.rulers, "text", {x: middle, y: y * CELL}).textContent = String(y);
      const row = addShape(this.sea, "g", {role: "row"});
      for (let x = 0; x < size; x++) {
        const corner = {x: (x - 0.5) * CELL, y: (y - 0.5) * CELL};
        this.cells.push(addShape(row, "rect", {...corner, width: CELL, height: CELL, rx: 1.4}));
      }
    }
  }

  /** @param {Cell[]} places by seat */
  drawSubs(places) {
    const together = new Set(places.map(({x, y}) => `${x},${y}`)).size < places.length;
    places.forEach(({x, y}, seat) => {
      const drop = together ? 4.6 * seat - 0.9 : 1;
      this.subs[seat].style.transform =
        `translate(${x * CELL}px, ${y * CELL + drop}px) scale(0.92)`;
    });
  }

  /** @param {Turn[]} turns the oldest first */
  drawShots(turns) {
    this.shots.textContent = "";
    turns.slice(-FADING_TURNS).forEach(({mover, what, target}, index, latest) => {
      const age = latest.length - 1 - index;
      if (target) {
        addShape(this.shots, "path", {
          class: `${what} seat-${mover}${age < 2 ? " fresh" : ""}`,
          d: what === "hit" ? STAR : RING,
          transform: `translate(${target.x * CELL} ${target.y * CELL})`,
          opacity: age < 2 ? 1 : 0.55 * (1 - age / FADING_TURNS),
        });
      }
    });
  }
}
