// What the user has chosen, and how each part of the page follows it.

import { blockOf, focused, framing, wordsOf } from "./camera.js";
import { byId, element, part, pause, say, tell } from "./dom.js";
import { listenToStage } from "./gestures.js";
import { Light, passesFor } from "./light.js";
import { Picture } from "./picture.js";
import { findNode, showNode, showRay } from "./selection.js";
import {
  askCommand,
  askNode,
  askPick,
  askPicture,
  askScene,
  askVersion,
  Refusal,
} from "./server.js";
import { Sliders, textOf } from "./sliders.js";
import { listenToSplitter } from "./splitter.js";
import { Timeline } from "./timeline.js";
import { Tree } from "./tree.js";

/**
 * @typedef {import("./camera.js").Lookout} Lookout
 * @typedef {import("./server.js").Query} Query
 */

const POLL_MILLISECONDS = 40;

/** What is null or empty is left to the file and the command line. */
const chosen = {
  /** @type {Map<string, import("./server.js").Value>} */ parameters: new Map(),
  /** @type {number | null} */ time: null,
  camera: "",
  /** @type {Lookout | null} */ lookout: null,
  mode: "shaded",
  /** @type {number[]} */ route: [],
};

const known = {
  /** @type {import("./server.js").Facts | null} */ facts: null,
  name: "scene",
  version: 0,
  /** What `facts` were asked with. */ asked: { version: 0, query: "" },
  hasErrors: false,
  isTreeStale: true,
  /**
   * The selection as it was last seen. It is kept while the scene lacks it, as in half a save.
   * @type {import("./server.js").NodeFacts | null}
   */
  node: null,
  selectionUpdates: 0,
};

/** What decides the scene, and its own camera. */
function sceneQuery() {
  /** @type {Query} */
  const query = Object.fromEntries(
    [...chosen.parameters].map(([name, value]) => [`D.${name}`, textOf(value)]),
  );
  return {
    ...query,
    ...light.chosen,
    ...(chosen.time !== null && { time: `${chosen.time}` }),
    ...(chosen.camera && { camera: chosen.camera }),
  };
}

/** @returns {Query} */
function viewQuery() {
  return {
    ...sceneQuery(),
    mode: chosen.mode,
    ...(chosen.lookout && { view: wordsOf(chosen.lookout).join(" ") }),
  };
}

/** @type {(id: string, panel: string, texts: string[]) => void} */
function showTexts(id, panel, texts) {
  part(id).textContent = texts.join("").trimEnd();
  part(panel).hidden = texts.length === 0;
}

/** @param {string[]} cameras */
function showCameras(cameras) {
  const select = byId("camera", HTMLSelectElement);
  const paths = ["", ...cameras];
  if (paths.join() !== [...select.options].map((option) => option.value).join()) {
    select.replaceChildren(
      ...paths.map(
        (path) => new Option(path || "the scene's", path, false, path === chosen.camera),
      ),
    );
  }
  part("camera-choice").hidden = cameras.length === 0;
}

/** @param {import("./server.js").SceneState} state */
function showScene({ name, messages, facts }) {
  const textsOf = (/** @type {boolean} */ isError) =>
    messages.filter((message) => message.isError === isError).map(({ text }) => text);
  document.title = `${name} · nestray`;
  part("name").textContent = known.name = name;
  showTexts("errors", "errors", textsOf(true));
  showTexts("warnings", "warnings-panel", textsOf(false));
  known.hasErrors = textsOf(true).length > 0;
  known.facts = facts;
  if (facts !== null) {
    byId("outline", SVGSVGElement).setAttribute("viewBox", `0 0 ${facts.width} ${facts.height}`);
    showCameras(facts.cameras);
    sliders.show(facts.parameters, chosen.parameters);
    timeline.show(facts);
    light.show(facts);
    if (chosen.lookout?.isPerspective !== facts.lookout.isPerspective) {
      chosen.lookout = null;
    } else {
      chosen.lookout.aperture = facts.lookout.aperture;
    }
  }
}

/**
 * Once the file's camera is edited, it wins over one that was moved here.
 * @param {import("./server.js").Facts | null} facts
 * @param {boolean} isSameMoment Only the files have changed since the last facts.
 */
function yieldToFileCamera(facts, isSameMoment) {
  const [before, now] = [known.facts?.cameraMarks, facts?.cameraMarks];
  if (
    chosen.lookout &&
    before &&
    now &&
    (before[0] !== now[0] || (isSameMoment && before[1] !== now[1]))
  ) {
    chosen.lookout = null;
    tell("The file's camera has changed, so the view follows it.");
  }
}

/** @param {import("./server.js").SceneState} state */
function isSound({ messages }) {
  return !messages.some((message) => message.isError);
}

/** @type {(name: string, value: number) => Promise<boolean>} */
async function worksWith(name, value) {
  return isSound(await askScene({ ...sceneQuery(), [`D.${name}`]: `${value}` }));
}

/**
 * Moving the camera asks nothing about the scene.
 * @returns {ReturnType<import("./picture.js").Subject["prepare"]>}
 */
async function prepare() {
  const asked = { version: known.version, query: JSON.stringify(sceneQuery()) };
  if (asked.version !== known.asked.version || asked.query !== known.asked.query) {
    const state = await askScene(sceneQuery());
    if (state.facts === null && chosen.camera) {
      chosen.camera = ""; // The file may no longer have it.
      return prepare();
    }
    if (!isSound(state) && (await sliders.roundCounts(chosen.parameters, worksWith))) {
      return prepare();
    }
    if (asked.version !== known.asked.version) {
      yieldToFileCamera(state.facts, asked.query === known.asked.query);
    }
    showScene(state);
    showRay("");
    known.asked = asked;
    known.isTreeStale = true;
  }
  const { facts } = known;
  // The controls may have moved on while the facts came.
  const query = { ...viewQuery(), ...JSON.parse(asked.query) };
  const passes = facts && chosen.mode === "shaded" ? passesFor(facts) : [];
  return facts && { query, width: facts.width, height: facts.height, passes };
}

/**
 * Returns a function that shows the selection, so that it can come together with its picture.
 * @param {Query} query
 */
async function fetchSelection(query) {
  const own = ++known.selectionUpdates;
  const node = await findNode(query, chosen.route, known.node);
  return () => {
    if (own !== known.selectionUpdates) {
      return;
    }
    known.node = node ?? known.node;
    showNode(node);
    const route = node?.route ?? [];
    if (route.join() !== chosen.route.join()) {
      chosen.route = route;
      tree.reveal(route);
    }
  };
}

/** @param {number | null} samples Null for the real picture. */
function noteShown(samples) {
  part("stage").ariaBusy = `${samples !== null}`;
  part("errors").hidden = !known.hasErrors;
  const { width, height, primitives, integrator, samples: all } = known.facts ?? {};
  const isCounted = integrator === "path" && chosen.mode === "shaded";
  say(
    samples === null
      ? `${width} × ${height} · ${isCounted ? `${all} samples · ` : ""}${primitives}`
      : `Refining…${isCounted ? ` ${samples} of ${all} samples` : ""}`,
  );
  part("stage").dispatchEvent(new Event("picture"));
}

/** @param {unknown} error */
function showFailure(error) {
  const isRefusal = error instanceof Refusal;
  showTexts("errors", "errors", [
    isRefusal ? error.message : "nestray has stopped. Start it again, and open its new address.",
  ]);
}

function redraw() {
  part("stage").ariaBusy = "true";
  picture.invalidate();
}

/** @type {(route: number[], explanation?: string) => void} */
function select(route, explanation = "") {
  chosen.route = route;
  known.node = null;
  showRay(explanation);
  fetchSelection(viewQuery()).then((show) => show());
  tree.reveal(route);
}

/** @param {(lookout: Lookout) => Lookout} change */
function moveCamera(change) {
  if (known.facts !== null) {
    chosen.lookout = change(chosen.lookout ?? known.facts.lookout);
    redraw();
  }
}

async function frameSelection() {
  const { center, radius } = await askNode(viewQuery(), chosen.route);
  moveCamera((lookout) =>
    framing(lookout, center, radius, (known.facts?.width ?? 1) / (known.facts?.height ?? 1)),
  );
}

function resetCamera() {
  chosen.lookout = null;
  redraw();
}

function resetView() {
  light.chosen = {};
  resetCamera();
}

/** @param {string} text */
async function copy(text) {
  await navigator.clipboard.writeText(text).then(
    () => tell("Copied."),
    () => prompt("Copy this:", text),
  );
}

async function save() {
  tell("Saving…");
  const href = URL.createObjectURL(await askPicture(viewQuery()));
  element("a", { href, download: `${known.name.replace(/\.[^.]*$/, "")}.png` }).click();
  tell("Saved.");
  await pause(60_000);
  URL.revokeObjectURL(href);
}

/**
 * For a button or a key, which has nobody to throw to.
 * @template {unknown[]} Arguments
 * @param {(...given: Arguments) => Promise<unknown>} action
 */
function reporting(action) {
  return (/** @type {Arguments} */ ...given) =>
    void action(...given).catch((error) => tell(`${error.message}`.slice(0, 120)));
}

/** Asking is cheap, and holds no connection open. The tree is refreshed no more often than this. */
async function followFiles() {
  for (let round = 0; ; ++round) {
    const version = await askVersion();
    if (version !== known.version) {
      known.version = version;
      redraw();
    }
    if (known.isTreeStale && known.facts !== null && round % 5 === 0) {
      known.isTreeStale = false;
      tree.refresh();
    }
    await pause(POLL_MILLISECONDS);
  }
}

const picture = new Picture({
  prepare,
  accompany: fetchSelection,
  shown: noteShown,
  failed: showFailure,
});
const light = new Light(redraw);
const tree = new Tree(sceneQuery, select);
const sliders = new Sliders((name, value) => {
  chosen.parameters.set(name, value);
  redraw();
});
const timeline = new Timeline((time) => {
  if (time !== chosen.time) {
    chosen.time = time;
    redraw();
  }
});

listenToStage({
  size: () => known.facts ?? { width: 1, height: 1 },
  move: moveCamera,
  pick: reporting(async (x, y) => {
    const setsFocus = light.takesClick();
    const { route, depth, explanation } = await askPick(viewQuery(), x, y);
    if (!setsFocus) {
      select(route, explanation);
    } else if (depth > 0) {
      moveCamera((lookout) => focused(lookout, depth));
      tell(`The focus is ${Number(depth.toPrecision(4))} away.`);
    } else {
      tell("There is nothing there to focus on.");
    }
  }),
  keys: {
    f: reporting(frameSelection),
    0: resetView,
    " ": () => timeline.toggle(),
    escape: () => light.takesClick() || select([]),
  },
});

part("modes").onchange = ({ target }) => {
  chosen.mode = target instanceof HTMLInputElement ? target.value : chosen.mode;
  redraw();
};
part("camera").onchange = () => {
  chosen.camera = byId("camera", HTMLSelectElement).value;
  resetCamera();
};
part("reset").onclick = resetView;
part("reset-parameters").onclick = () => {
  chosen.parameters.clear();
  redraw();
};
part("frame").onclick = reporting(frameSelection);
part("copy-camera").onclick = () =>
  known.facts && copy(blockOf(chosen.lookout ?? known.facts.lookout));
part("copy-command").onclick = reporting(async () => copy(await askCommand(viewQuery())));
part("save").onclick = reporting(save);

listenToSplitter();
followFiles().catch(showFailure);
