// Times the viewer on the car at 800 x 800, as its page sees it. tools/check-viewer runs this.

import {
  atRest,
  openPage,
  placeOf,
  startBrowser,
  startViewer,
} from "../../tests/viewer/viewer.mjs";

const SAVES = 15;
const DRAG_SECONDS = 5;

const endings = [];
const viewer = await startViewer((stop) => endings.push(stop), ["car.txt", "--size", "800x800"]);
const browser = await startBrowser();

/** From the write of the file until a picture of it is on the page. */
async function saveMilliseconds(page, text) {
  await atRest(page);
  await page.evaluate(() => {
    const stage = document.getElementById("stage");
    window.shownAt = new Promise((tell) =>
      stage.addEventListener("picture", () => tell(Date.now()), { once: true }),
    );
  });
  const savedAt = Date.now();
  viewer.write("car.txt", text);
  return (await page.evaluate(() => window.shownAt)) - savedAt;
}

/** The width of each picture shown while the pointer goes to and fro. */
async function drag(page) {
  await page.mouse.move(500, 300);
  await page.mouse.down();
  await page.evaluate(() => {
    window.sides = [];
    document
      .getElementById("stage")
      .addEventListener("picture", () =>
        window.sides.push(document.getElementById("picture").width),
      );
  });
  const start = performance.now();
  for (let now = 0; now < 1000 * DRAG_SECONDS; now = performance.now() - start) {
    await page.mouse.move(500 + 150 * Math.sin(now / 500), 300);
  }
  const sides = await page.evaluate(() => window.sides);
  await page.mouse.up();
  return sides;
}

async function screenshots(folder) {
  for (const scheme of ["light", "dark"]) {
    const page = await openPage(browser, viewer.address, scheme);
    await atRest(page);
    await page.mouse.click(...(await placeOf(page, 452, 528)));
    await page.locator("#details").waitFor();
    await page.locator("[aria-selected=true]").waitFor();
    await page.screenshot({ path: `${folder}/viewer-${scheme}.png` });
    await page.context().close();
  }
}

const median = (values) => [...values].sort((a, b) => a - b)[values.length >> 1];

try {
  const page = await openPage(browser, viewer.address);
  const car = viewer.read("car.txt").toString();
  const saves = [];
  for (let i = 0; i < SAVES; ++i) {
    saves.push(await saveMilliseconds(page, car.replace("0.62 0.03", `0.62 0.0${(i + 1) % 5}`)));
  }
  console.log(
    `a save shows in ${median(saves)} ms; the slowest of ${SAVES} took ${Math.max(...saves)} ms`,
  );
  await atRest(page);
  const sides = await drag(page);
  console.log(
    `a drag gives ${sides.length / DRAG_SECONDS} pictures a second, ${median(sides)} pixels wide`,
  );
  await page.context().close();
  viewer.write("car.txt", car);
  if (process.argv[2]) {
    await screenshots(process.argv[2]);
  }
} finally {
  await browser.close();
  endings.forEach((stop) => stop());
}
