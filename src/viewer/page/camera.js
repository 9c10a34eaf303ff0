// Moving a camera about its target. Every function returns a new lookout.

/**
 * @typedef {[number, number, number]} Vector
 * @typedef {object} Lookout
 * @property {Vector} center
 * @property {Vector} target
 * @property {Vector} up A unit vector, which it turns about.
 * @property {number} width Its angle in degrees or its size, across the picture's longer side.
 * @property {boolean} isPerspective
 * @property {number} aperture With one, the target is in focus.
 * @property {[number, number] | null} pixels The picture's size, if the camera gives it.
 * @property {boolean} needsSquareUp In its edition, an up that leans would skew the picture.
 */

/** @type {(a: Vector, b: Vector, factor: number) => Vector} */
const plus = (a, b, factor) => [a[0] + factor * b[0], a[1] + factor * b[1], a[2] + factor * b[2]];
/** @type {(a: Vector, factor: number) => Vector} */
const times = (a, factor) => plus([0, 0, 0], a, factor);
/** @type {(a: Vector, b: Vector) => number} */
const dot = (a, b) => a[0] * b[0] + a[1] * b[1] + a[2] * b[2];
/** @type {(a: Vector, b: Vector) => Vector} */
const cross = (a, b) => [
  a[1] * b[2] - a[2] * b[1],
  a[2] * b[0] - a[0] * b[2],
  a[0] * b[1] - a[1] * b[0],
];
/** @type {(a: Vector) => Vector} */
const unit = (a) => times(a, 1 / Math.hypot(...a));

/** @param {Lookout} lookout */
function frameOf(lookout) {
  const away = plus(lookout.center, lookout.target, -1);
  const back = unit(away);
  const right = unit(cross(lookout.up, back));
  return { back, right, up: cross(back, right), distance: Math.hypot(...away) };
}

/**
 * How much of the world the picture's longer side spans, at the target.
 * @param {Lookout} lookout
 */
function spanOf(lookout) {
  const spread = 2 * Math.tan((lookout.width * Math.PI) / 360);
  return lookout.isPerspective ? spread * frameOf(lookout).distance : lookout.width;
}

/**
 * As if the scene were dragged, by shares of the picture's longer side. It stops short of the poles.
 * @type {(lookout: Lookout, across: number, down: number) => Lookout}
 */
export function orbited(lookout, across, down) {
  const { back, right, distance } = frameOf(lookout);
  const level = plus(
    times(cross(right, lookout.up), Math.cos(4 * across)),
    right,
    -Math.sin(4 * across),
  );
  const height = Math.asin(Math.max(-1, Math.min(1, dot(back, lookout.up))));
  const raised = Math.max(-1.55, Math.min(1.55, height + 4 * down));
  const away = plus(times(level, Math.cos(raised)), lookout.up, Math.sin(raised));
  return { ...lookout, center: plus(lookout.target, away, distance) };
}

/** @type {(lookout: Lookout, across: number, down: number) => Lookout} */
export function panned(lookout, across, down) {
  const { right, up } = frameOf(lookout);
  const move = times(plus(times(right, -across), up, down), spanOf(lookout));
  return {
    ...lookout,
    center: plus(lookout.center, move, 1),
    target: plus(lookout.target, move, 1),
  };
}

/**
 * A factor above 1 shows more.
 * @type {(lookout: Lookout, factor: number) => Lookout}
 */
export function zoomed(lookout, factor) {
  const { back, distance } = frameOf(lookout);
  const nearest = 1e-10 * (1 + Math.hypot(...lookout.target));
  return lookout.isPerspective
    ? { ...lookout, center: plus(lookout.target, back, Math.max(factor * distance, nearest)) }
    : { ...lookout, width: Math.max(factor * lookout.width, nearest) };
}

/**
 * With its target at this distance, and the same view.
 * @type {(lookout: Lookout, depth: number) => Lookout}
 */
export function focused(lookout, depth) {
  return { ...lookout, target: plus(lookout.center, frameOf(lookout).back, -depth) };
}

/**
 * With a ball in the middle of the picture, filling most of its shorter side.
 * @type {(lookout: Lookout, center: Vector, radius: number, aspect: number) => Lookout}
 */
export function framing(lookout, center, radius, aspect) {
  const moved = {
    ...lookout,
    target: center,
    center: plus(lookout.center, plus(center, lookout.target, -1), 1),
  };
  return radius > 0
    ? zoomed(moved, (2.4 * radius * Math.max(aspect, 1 / aspect)) / spanOf(moved))
    : moved;
}

/**
 * Centre, target, up and width as text. Things may stand far nearer than the target, so the places
 * are many more than the target needs.
 * @param {Lookout} lookout
 */
export function wordsOf(lookout) {
  const { up, distance } = frameOf(lookout);
  const places = Math.max(
    6,
    Math.min(20, 6 - Math.floor(Math.log10(Math.min(spanOf(lookout), distance)))),
  );
  /** @type {(vector: Vector, digits: number) => string} */
  const text = (vector, digits) => vector.map((value) => Number(value.toFixed(digits))).join(" ");
  return [
    text(lookout.center, places),
    text(lookout.target, places),
    text(lookout.needsSquareUp ? up : lookout.up, 7),
    `${Number(lookout.width.toPrecision(6))}`,
  ];
}

/**
 * It has lines of its own, so that a comment at the end of the file cannot swallow it.
 * @param {Lookout} lookout
 */
export function blockOf(lookout) {
  const [center, target, up, width] = wordsOf(lookout);
  const [kind, field] = lookout.isPerspective ? ["Perspective", "angle"] : ["Orthographic", "size"];
  const size = lookout.pixels ? `  width ${lookout.pixels[0]}  height ${lookout.pixels[1]}` : "";
  const lens = lookout.aperture > 0 ? `  aperture ${lookout.aperture}` : "";
  return `\n${kind}Camera { center ${center}  lookAt ${target}  up ${up}  ${field} ${width}${lens}${size} }\n`;
}
