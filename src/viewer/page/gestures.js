// The mouse, touch and the keyboard on the picture.

import { orbited, panned, zoomed } from "./camera.js";
import { part } from "./dom.js";

/**
 * @typedef {import("./camera.js").Lookout} Lookout
 * @typedef {object} Handlers
 * @property {() => {width: number, height: number}} size The picture's, in its own pixels.
 * @property {(change: (lookout: Lookout) => Lookout) => void} move
 * @property {(x: number, y: number) => void} pick
 * @property {Record<string, () => void>} keys Further ones.
 */

const CLICK_SLACK = 4; // CSS pixels.
const KEY_STEP = 0.03; // Of the picture's longer side.

/** @type {Record<string, [number, number]>} */
const ARROWS = { ArrowLeft: [-1, 0], ArrowRight: [1, 0], ArrowUp: [0, -1], ArrowDown: [0, 1] };

/**
 * Where the picture lies in the stage, which fits it whole.
 * @param {Handlers} handlers
 */
function fitOf(handlers) {
  const box = part("stage").getBoundingClientRect();
  const { width, height } = handlers.size();
  const scale = Math.min(box.width / width, box.height / height);
  const left = box.left + (box.width - scale * width) / 2;
  const top = box.top + (box.height - scale * height) / 2;
  return { left, top, scale, width, height, longer: scale * Math.max(width, height) };
}

/** @type {(event: PointerEvent, handlers: Handlers) => void} */
function pickUnder(event, handlers) {
  const { left, top, scale, width, height } = fitOf(handlers);
  const x = Math.floor((event.clientX - left) / scale);
  const y = Math.floor((event.clientY - top) / scale);
  if (x >= 0 && y >= 0 && x < width && y < height) {
    handlers.pick(x, y);
  }
}

/** @type {(start: PointerEvent, handlers: Handlers) => void} */
function followPointer(start, handlers) {
  const stage = part("stage");
  let last = start;
  stage.setPointerCapture(start.pointerId);
  stage.onpointermove = (event) => {
    const [across, down] = [event.clientX - last.clientX, event.clientY - last.clientY];
    if (last !== start || Math.hypot(across, down) > CLICK_SLACK) {
      const { longer } = fitOf(handlers);
      const moved = event.shiftKey || start.button !== 0 ? panned : orbited;
      handlers.move((lookout) => moved(lookout, across / longer, down / longer));
      last = event;
    }
  };
  stage.onpointerup = stage.onpointercancel = (event) => {
    stage.onpointermove = stage.onpointerup = stage.onpointercancel = null;
    if (last === start && start.button === 0 && event.type === "pointerup") {
      pickUnder(event, handlers);
    }
  };
}

/** @type {(event: KeyboardEvent, handlers: Handlers) => (() => void) | undefined} */
function actionOf(event, handlers) {
  if (event.key in ARROWS) {
    const [across, down] = ARROWS[event.key];
    const moved = event.shiftKey ? panned : orbited;
    return () => handlers.move((lookout) => moved(lookout, KEY_STEP * across, KEY_STEP * down));
  }
  if (["+", "=", "-"].includes(event.key)) {
    return () => handlers.move((lookout) => zoomed(lookout, event.key === "-" ? 1.15 : 1 / 1.15));
  }
  if (event.key === "Enter") {
    return () => handlers.pick(handlers.size().width >> 1, handlers.size().height >> 1);
  }
  return handlers.keys[event.key.toLowerCase()];
}

/** @param {Handlers} handlers */
export function listenToStage(handlers) {
  const stage = part("stage");
  stage.onpointerdown = (event) => event.isPrimary && followPointer(event, handlers);
  stage.oncontextmenu = (event) => event.preventDefault();
  stage.onwheel = (event) => {
    event.preventDefault();
    const pixels =
      event.deltaMode === WheelEvent.DOM_DELTA_PIXEL ? event.deltaY : 30 * event.deltaY;
    handlers.move((lookout) =>
      zoomed(lookout, Math.exp(Math.max(-300, Math.min(300, pixels)) / 700)),
    );
  };
  stage.onkeydown = (event) => {
    const action =
      event.ctrlKey || event.metaKey || event.altKey ? undefined : actionOf(event, handlers);
    if (action) {
      event.preventDefault();
      action();
    }
  };
}
