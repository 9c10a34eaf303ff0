// The selected node: finding it, its panel, and its axes and box over the picture.

import { byId, element, part } from "./dom.js";
import { askNode } from "./server.js";

/** @typedef {import("./server.js").NodeFacts} NodeFacts */

/**
 * A save may move a node among its siblings at any moment, so its route is only the first guess.
 * @param {import("./server.js").Query} query
 * @param {number[]} route
 * @param {NodeFacts | null} before What it was, or null if it is newly chosen.
 */
export async function findNode(query, route, before) {
  /** @type {(more: import("./server.js").Query, way: number[]) => Promise<NodeFacts | null>} */
  const ask = (more, way) => askNode({ ...query, ...more }, way).catch(() => null);
  if (before === null) {
    return route.length > 0 ? ask({ trail: "" }, route) : null;
  }
  const atRoute = await ask({}, route);
  const traits = /** @type {const} */ (["version", "kind", "path", "place"]);
  if (atRoute !== null && traits.every((trait) => atRoute[trait] === before[trait])) {
    return { ...atRoute, trail: before.trail };
  }
  const atTrail = await ask({ trail: before.trail.join(" ") }, []);
  // A node with a name may have been wrapped in another.
  return atTrail ?? (before.name ? ask({ path: before.path, trail: "" }, []) : null);
}

/** @param {number} value */
function figure(value) {
  const size = Math.abs(value);
  const isOrdinary = size < 1e-12 || (size >= 1e-3 && size < 1e5);
  return isOrdinary ? `${Number(value.toFixed(size < 100 ? 3 : 1))}` : value.toExponential(1);
}

/** @type {(id: string, entries: number[]) => void} */
function showMatrix(id, entries) {
  const rows = [0, 4, 8, 12].map((first) =>
    element(
      "tr",
      {},
      ...entries
        .slice(first, first + 4)
        .map((value) => element("td", { title: `${value}` }, figure(value))),
    ),
  );
  byId(id, HTMLTableElement).tBodies[0].replaceChildren(...rows);
}

/** @param {{kind: string, ends: number[]}} stroke */
function lineOf({ kind, ends }) {
  const line = document.createElementNS("http://www.w3.org/2000/svg", "line");
  ["x1", "y1", "x2", "y2"].forEach((name, i) => line.setAttribute(name, `${ends[i]}`));
  line.classList.add(kind);
  return line;
}

/** @param {NodeFacts | null} node */
export function showNode(node) {
  part("nothing").hidden = node !== null;
  part("details").hidden = byId("frame", HTMLButtonElement).disabled = node === null;
  byId("outline", SVGSVGElement).replaceChildren(...(node?.strokes.map(lineOf) ?? []));
  if (node !== null) {
    part("path").textContent = node.path === "/" ? `${node.kind} at ${node.place}` : node.path;
    part("kind").textContent = `${node.kind}, ${node.primitives}`;
    part("place").textContent = node.place;
    showMatrix("local", node.local);
    showMatrix("world", node.world);
  }
}

/** @param {string} explanation Empty for none. */
export function showRay(explanation) {
  part("ray").hidden = explanation === "";
  part("explanation").textContent = explanation;
}
