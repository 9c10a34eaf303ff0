// A control for each Param: a slider and a number for each number of a short list, and otherwise a
// line of text.

import { element, part, tell } from "./dom.js";

/**
 * @typedef {import("./server.js").Parameter} Parameter
 * @typedef {import("./server.js").Value} Value
 * @typedef {object} Control
 * @property {HTMLElement[]} rows
 * @property {(value: Value) => void} show
 * @property {(value: Value) => boolean} holds Whether its sliders reach that value.
 * @property {() => void} [slideWhole] Makes its sliders move in whole steps.
 */

const MOST_SLIDERS = 4;
const SMALL_FRACTION = 0.01;

/**
 * Returns the value as -D takes it.
 * @param {Value} value
 */
export function textOf(value) {
  /** @type {(item: unknown) => string} */
  const itemText = (item) => {
    if (Array.isArray(item)) {
      return `[${item.map(itemText).join(" ")}]`;
    }
    return typeof item === "string" ? `"${item}"` : `${item}`;
  };
  return typeof value === "string" ? value : itemText(value);
}

/**
 * Returns the numbers that get sliders. A string, a long list and a nested one have none.
 * @param {Value} value
 * @returns {number[]}
 */
function numbersOf(value) {
  const items = Array.isArray(value) ? value : [value];
  const fits = items.length <= MOST_SLIDERS && items.every((item) => typeof item === "number");
  return fits ? items.map(Number) : [];
}

/**
 * A Param with no range gets one about its written value. One whole number in a written range of
 * whole numbers is taken to count something, as a fraction would then be an error.
 * @param {Parameter} parameter
 * @param {number} value
 */
function scaleOf({ range, value: whole }, value) {
  const reach = Math.max(Math.abs(value), 1);
  const [min, max] = range ?? [value > 0 ? 0 : value - reach, value + reach];
  const counts =
    range !== null &&
    !Array.isArray(whole) &&
    [min, max, value].every(Number.isInteger) &&
    max - min >= 2;
  const step = counts ? 1 : 10 ** Math.floor(Math.log10((max - min || 1) / 100));
  return { min: `${min}`, max: `${max}`, step: `${step}` };
}

/**
 * @param {string} id
 * @param {string} label
 * @param {HTMLInputElement[]} inputs
 */
function rowOf(id, label, ...inputs) {
  inputs[0].id = id;
  return element(
    "div",
    { className: "parameter" },
    element("label", { htmlFor: id }, label),
    ...inputs,
  );
}

/**
 * @param {Parameter} parameter
 * @param {string} id
 * @param {(value: Value) => void} onChange
 * @returns {Control}
 */
function textControl({ name }, id, onChange) {
  const input = element("input", { type: "text", spellcheck: false });
  input.onchange = () => onChange(input.value);
  return {
    rows: [rowOf(id, name, input)],
    show(value) {
      if (input !== document.activeElement) {
        input.value = textOf(value);
      }
    },
    holds: () => true,
  };
}

/**
 * @param {Parameter} parameter
 * @param {string} id
 * @param {(value: Value) => void} onChange
 * @returns {Control}
 */
function numberControl(parameter, id, onChange) {
  const isList = Array.isArray(parameter.value);
  let numbers = numbersOf(parameter.value);
  const items = numbers.map((value, i) => {
    const label = isList ? `${parameter.name}[${i}]` : parameter.name;
    const slider = element("input", { type: "range", ...scaleOf(parameter, value) });
    const box = element("input", {
      type: "number",
      step: "any",
      ariaLabel: `${label}, as a number`,
    });
    for (const input of [slider, box]) {
      input.oninput = () => {
        if (Number.isFinite(input.valueAsNumber)) {
          numbers[i] = input.valueAsNumber;
          onChange(isList ? [...numbers] : numbers[0]);
        }
      };
    }
    return { slider, box, row: rowOf(isList ? `${id}-${i}` : id, label, slider, box) };
  });
  return {
    rows: items.map(({ row }) => row),
    show(value) {
      numbers = numbersOf(value).length === items.length ? numbersOf(value) : numbers;
      items.forEach(({ slider, box }, i) => {
        for (const input of [slider, box].filter((each) => each !== document.activeElement)) {
          input.valueAsNumber = numbers[i];
        }
      });
    },
    slideWhole() {
      for (const { slider } of items) {
        slider.min = `${Math.floor(Number(slider.min))}`;
        slider.step = "1";
      }
    },
    holds: (value) =>
      numbersOf(value).every(
        (number, i) =>
          number >= Number(items[i]?.slider.min) && number <= Number(items[i]?.slider.max),
      ),
  };
}

export class Sliders {
  #onChange;
  #layout = "";
  /** @type {Map<string, Control>} */
  #controls = new Map();

  /** @param {(name: string, value: Value) => void} onChange */
  constructor(onChange) {
    this.#onChange = onChange;
  }

  /**
   * The rows are made anew only if the Params are others, so that a drag goes on.
   * @param {Parameter[]} parameters
   * @param {Map<string, Value>} chosen Those that the user has set.
   */
  show(parameters, chosen) {
    const layout = JSON.stringify(
      parameters.map(({ name, value, range }) => [
        name,
        range,
        Array.isArray(value),
        numbersOf(value).length,
      ]),
    );
    const isOffScale = parameters.some(
      ({ name, value, range }) =>
        !range && !chosen.has(name) && this.#controls.get(name)?.holds(value) === false,
    );
    if (layout !== this.#layout || isOffScale) {
      this.#layout = layout;
      this.#controls = new Map(
        parameters.map((parameter, i) => [parameter.name, this.#controlOf(parameter, i)]),
      );
      part("parameters").replaceChildren(
        ...[...this.#controls.values()].flatMap(({ rows }) => rows),
      );
      part("parameters-panel").hidden = parameters.length === 0;
    }
    for (const { name, value } of parameters) {
      const own = chosen.get(name);
      const isTyped = typeof own === "string" && numbersOf(value).length > 0;
      this.#controls.get(name)?.show(own === undefined || isTyped ? value : own);
    }
  }

  /**
   * Nothing in a Param says that it counts, but a scene with a count fails at every fraction. Such
   * a Param is rounded, and slides in whole steps from then on. Says whether any was.
   * @param {Map<string, Value>} chosen
   * @param {(name: string, value: number) => Promise<boolean>} works With that one value changed.
   */
  async roundCounts(chosen, works) {
    let hasRounded = false;
    for (const [name, value] of [...chosen]) {
      if (typeof value !== "number" || Number.isInteger(value)) {
        continue;
      }
      const whole = Math.round(value);
      if (
        (await works(name, whole)) &&
        !(await works(name, whole + SMALL_FRACTION)) &&
        !(await works(name, whole - SMALL_FRACTION)) &&
        chosen.has(name)
      ) {
        chosen.set(name, Math.round(Number(chosen.get(name))));
        tell(`The scene takes only whole numbers for ${name}.`);
        this.#controls.get(name)?.slideWhole?.();
        hasRounded = true;
      }
    }
    return hasRounded;
  }

  /**
   * @param {Parameter} parameter
   * @param {number} index
   */
  #controlOf(parameter, index) {
    const make = numbersOf(parameter.value).length > 0 ? numberControl : textControl;
    return make(parameter, `parameter-${index}`, (value) => this.#onChange(parameter.name, value));
  }
}
