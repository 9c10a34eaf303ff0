// The bar that widens the side panel.

import { part } from "./dom.js";

const KEY_PIXELS = 40;

/** @param {number} pixels */
function setWidth(pixels) {
  const width = Math.max(200, Math.min(0.7 * innerWidth, pixels));
  document.body.style.setProperty("--side", `${width}px`);
}

export function listenToSplitter() {
  const bar = part("splitter");
  bar.onpointerdown = (start) => {
    bar.setPointerCapture(start.pointerId);
    bar.onpointermove = (event) => setWidth(innerWidth - event.clientX);
  };
  bar.onlostpointercapture = () => (bar.onpointermove = null);
  bar.onkeydown = ({ key }) => {
    if (key === "ArrowLeft" || key === "ArrowRight") {
      setWidth(part("side").offsetWidth + (key === "ArrowLeft" ? KEY_PIXELS : -KEY_PIXELS));
    }
  };
}
