// A slider and a number for each Param.

import { element, part } from "./dom.js";

/** @typedef {import("./server.js").Parameter} Parameter */

/**
 * A Param with no range gets one about its written value. One of small whole numbers is taken to
 * count something, as a fraction would then be an error.
 * @param {Parameter} parameter
 */
function scaleOf({ value, range }) {
  const reach = Math.max(Math.abs(value), 1);
  const [min, max] = range ?? [value > 0 ? 0 : value - reach, value + reach];
  const counts = [min, max, value].every(Number.isInteger) && max - min >= 2;
  const step = counts ? 1 : 10 ** Math.floor(Math.log10((max - min || 1) / 100));
  return { min: `${min}`, max: `${max}`, step: `${step}` };
}

export class Sliders {
  #onChange;
  #layout = "";
  /** @type {Map<string, HTMLInputElement[]>} */
  #inputs = new Map();

  /** @param {(name: string, value: number) => void} onChange */
  constructor(onChange) {
    this.#onChange = onChange;
  }

  /**
   * The rows are made anew only if the Params are others, so that a drag goes on.
   * @param {Parameter[]} parameters
   * @param {Map<string, number>} chosen Those that the user has set.
   */
  show(parameters, chosen) {
    const layout = JSON.stringify(parameters.map(({ name, range }) => [name, range]));
    const isOffScale = parameters.some(({ name, value, range }) => {
      const slider = this.#inputs.get(name)?.[0];
      return (
        !range &&
        !chosen.has(name) &&
        slider &&
        (value < Number(slider.min) || value > Number(slider.max))
      );
    });
    if (layout !== this.#layout || isOffScale) {
      this.#layout = layout;
      this.#inputs.clear();
      part("parameters").replaceChildren(
        ...parameters.map((parameter, i) => this.#rowOf(parameter, i)),
      );
      part("parameters-panel").hidden = parameters.length === 0;
    }
    for (const { name, value } of parameters) {
      for (const input of this.#inputs.get(name) ?? []) {
        if (input !== document.activeElement) {
          input.valueAsNumber = chosen.get(name) ?? value;
        }
      }
    }
  }

  /**
   * @param {Parameter} parameter
   * @param {number} index
   */
  #rowOf(parameter, index) {
    const { name } = parameter;
    const slider = element("input", {
      type: "range",
      id: `parameter-${index}`,
      ...scaleOf(parameter),
    });
    const number = element("input", {
      type: "number",
      step: "any",
      ariaLabel: `${name}, as a number`,
    });
    /** @param {HTMLInputElement} input */
    const report = ({ valueAsNumber }) => {
      if (Number.isFinite(valueAsNumber)) {
        this.#onChange(name, valueAsNumber);
      }
    };
    slider.oninput = () => report(slider);
    number.oninput = () => report(number);
    this.#inputs.set(name, [slider, number]);
    return element(
      "div",
      { className: "parameter" },
      element("label", { htmlFor: slider.id }, name),
      slider,
      number,
    );
  }
}
