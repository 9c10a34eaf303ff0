// Play and scrub, for a scene that reads time.

import { byId, part } from "./dom.js";

const SECONDS_IF_UNTOLD = 10;

export class Timeline {
  #onChange;
  #scrub = byId("scrub", HTMLInputElement);
  #seconds = byId("seconds", HTMLInputElement);
  #duration = SECONDS_IF_UNTOLD;
  #fps = 24;
  /** The request for the next frame, or 0 while it is paused. */
  #playing = 0;

  /** @param {(time: number) => void} onChange */
  constructor(onChange) {
    this.#onChange = onChange;
    part("play").onclick = () => this.toggle();
    this.#scrub.oninput = () => this.#goTo(this.#scrub.valueAsNumber / this.#fps);
    this.#seconds.oninput = () => this.#goTo(this.#seconds.valueAsNumber);
  }

  /** @param {import("./server.js").Facts} facts */
  show({ moves, time, duration, fps }) {
    // An If on time may hide all that moves, and the way back must stay.
    part("timeline").hidden = !moves && time === 0 && !this.#playing;
    this.#duration = duration || SECONDS_IF_UNTOLD;
    this.#fps = fps;
    this.#scrub.max = `${Math.ceil(this.#duration * fps)}`;
    if (this.#playing || document.activeElement !== this.#scrub) {
      this.#scrub.valueAsNumber = Math.round(time * fps);
    }
    if (document.activeElement !== this.#seconds) {
      this.#seconds.valueAsNumber = Number(time.toFixed(3));
    }
  }

  /** It keeps to the clock, and skips the frames that it has no time for. */
  toggle() {
    if (this.#playing || part("timeline").hidden) {
      this.#pause();
      return;
    }
    const start = performance.now() / 1000 - this.#scrub.valueAsNumber / this.#fps;
    const advance = () => {
      const frame = Math.floor(((performance.now() / 1000 - start) % this.#duration) * this.#fps);
      this.#playing = requestAnimationFrame(advance);
      this.#onChange(frame / this.#fps);
    };
    part("play").textContent = "Pause";
    advance();
  }

  #pause() {
    cancelAnimationFrame(this.#playing);
    this.#playing = 0;
    part("play").textContent = "Play";
  }

  /** @param {number} time */
  #goTo(time) {
    this.#pause();
    if (Number.isFinite(time)) {
      this.#onChange(time);
    }
  }
}
