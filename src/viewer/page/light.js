// The integrator, the exposure and the focus.

import { byId, part } from "./dom.js";

const PASS_FACTOR = 4;

/**
 * Returns the sample counts of the pictures before the real one. They add at most half to its time.
 * @param {import("./server.js").Facts} facts
 */
export function passesFor({ integrator, samples }) {
  const passes = [1];
  while (integrator === "path" && 3 * PASS_FACTOR * passes[0] <= samples) {
    passes.unshift(PASS_FACTOR * passes[0]);
  }
  return passes.reverse();
}

export class Light {
  #integrator = byId("integrator", HTMLSelectElement);
  #exposure = byId("exposure", HTMLInputElement);
  #focus = byId("focus", HTMLButtonElement);
  /** @type {import("./server.js").Query} What is not here is left to the file. */
  chosen = {};

  /** @param {() => void} onChange */
  constructor(onChange) {
    this.#integrator.onchange = () => {
      this.chosen.integrator = this.#integrator.value;
      onChange();
    };
    this.#exposure.oninput = () => {
      if (this.#exposure.value === "") {
        delete this.chosen.exposure;
      } else if (
        !this.#exposure.validity.rangeOverflow &&
        !this.#exposure.validity.rangeUnderflow
      ) {
        this.chosen.exposure = this.#exposure.value;
      }
      onChange();
    };
    this.#focus.onclick = () => this.#arm(this.#focus.ariaPressed !== "true");
  }

  /** @param {import("./server.js").Facts} facts */
  show({ integrator, exposure, lookout }) {
    this.#integrator.value = this.chosen.integrator ?? integrator;
    if (document.activeElement !== this.#exposure) {
      this.#exposure.valueAsNumber = exposure;
    }
    this.#focus.title =
      lookout.aperture > 0
        ? "Then click what should be sharp"
        : "Then click what to turn about; with an aperture, the camera would focus there too";
  }

  /** Says whether a click is to set the focus. The one after it selects again. */
  takesClick() {
    const isArmed = this.#focus.ariaPressed === "true";
    this.#arm(false);
    return isArmed;
  }

  /** @param {boolean} isArmed */
  #arm(isArmed) {
    this.#focus.ariaPressed = `${isArmed}`;
    part("stage").classList.toggle("focusing", isArmed);
  }
}
