// Times the viewer on the sunlit room, as its page sees it. tools/check-viewer runs this.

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
const viewer = await startViewer((stop) => endings.push(stop), ["light/room.txt"]);
const browser = await startBrowser();

/** From the write of the file until a picture of it is on the page. */
async function saveMilliseconds(page, text) {
  await page
    .locator("#status")
    .filter({ hasText: /^Refining… 4 of/ })
    .waitFor();
  await page.evaluate(() => {
    const stage = document.getElementById("stage");
    window.shownAt = new Promise((tell) =>
      stage.addEventListener("picture", () => tell(Date.now()), { once: true }),
    );
  });
  const savedAt = Date.now();
  viewer.write("light/room.txt", text);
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
  const car = await startViewer((stop) => endings.push(stop), ["car.txt", "--size", "800x800"]);
  for (const scheme of ["light", "dark"]) {
    const page = await openPage(browser, car.address, scheme);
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
  const room = viewer.read("light/room.txt").toString();
  const saves = [];
  for (let i = 0; i < SAVES; ++i) {
    saves.push(await saveMilliseconds(page, room.replace("0.2 0.38", `0.2${(i + 1) % 5} 0.38`)));
  }
  console.log(
    `a save shows in ${median(saves)} ms; the slowest of ${SAVES} took ${Math.max(...saves)} ms`,
  );
  const sides = await drag(page);
  console.log(
    `a drag gives ${sides.length / DRAG_SECONDS} pictures a second, ${median(sides)} pixels wide`,
  );
  await page.context().close();
  viewer.child.kill();
  if (process.argv[2]) {
    await screenshots(process.argv[2]);
  }
} finally {
  await browser.close();
  endings.forEach((stop) => stop());
}
