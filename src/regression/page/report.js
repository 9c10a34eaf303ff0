// Works each failure's slider, blink and zoom.

/**
 * @param {HTMLElement} section
 * @param {HTMLElement} view The scrolling window on the two pictures.
 */
function addControls(section, view) {
  const input = (/** @type {string} */ name) =>
    /** @type {HTMLInputElement} */ (section.querySelector(name));
  const [slider, blink, zoom] = [".slider", ".blink", ".zoom"].map(input);

  // The dividing line stays in the window, so the result's edge follows the scrolling.
  const divide = () => {
    const share = Number(slider.value) / 100;
    section.style.setProperty("--cut", `${slider.value}%`);
    section.style.setProperty("--edge", `${view.scrollLeft + share * view.offsetWidth}px`);
  };
  slider.addEventListener("input", divide);
  view.addEventListener("scroll", divide);
  new ResizeObserver(divide).observe(view);

  blink.addEventListener("change", () => section.classList.toggle("blinking", blink.checked));
  zoom.addEventListener("change", () => {
    section.style.setProperty("--zoom", zoom.value);
    view.scrollTo(
      Number(view.dataset.x) * view.scrollWidth - view.clientWidth / 2,
      Number(view.dataset.y) * view.scrollHeight - view.clientHeight / 2,
    );
    divide();
  });
}

for (const section of document.querySelectorAll("section")) {
  const view = section.querySelector(".window");
  if (view instanceof HTMLElement) {
    addControls(section, view);
  }
}
