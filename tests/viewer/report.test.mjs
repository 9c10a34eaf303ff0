// The HTML reports of `nestray test`, in a browser.

import assert from "node:assert/strict";
import { after, test } from "node:test";

import { makeFolder, openPage, startBrowser } from "./viewer.mjs";

const browser = await startBrowser();
after(() => browser.close());

const NAME = "<img src=x onerror=alert(1)>";

/** The reference has a red ball near its bottom right corner, and the result a green one. */
function suite(t) {
  const files = makeFolder((remove) => t.after(remove));
  const scene = (color) => `Settings { size 160 120 }  OrthographicCamera { center 0 0 9  size 8 }
    Material { diffuseColor 0 0 0  emissiveColor ${color} }  Sphere ball { center 2.5 -1.5 0  radius 0.3 }`;
  files.shell("mkdir suite");
  files.write(`suite/${NAME}.txt`, scene("1 0 0"));
  files.shell("nestray test suite --update");
  return { ...files, spoil: () => files.write(`suite/${NAME}.txt`, scene("0 1 0")) };
}

/** Says which colours of ball the page shows in the window on the two pictures. */
async function ballsIn(page) {
  const png = (await page.locator(".frame:visible").screenshot()).toString("base64");
  return page.evaluate(async (bytes) => {
    const image = Object.assign(new Image(), { src: `data:image/png;base64,${bytes}` });
    await image.decode();
    const context = new OffscreenCanvas(image.width, image.height).getContext("2d");
    context.drawImage(image, 0, 0);
    const pixels = new Set(
      new Uint32Array(context.getImageData(0, 0, image.width, image.height).data.buffer),
    );
    return [pixels.has(0xff0000ff) && "reference", pixels.has(0xff00ff00) && "result"].filter(
      Boolean,
    );
  }, png);
}

test("each end of the slider shows its label, zoom finds the change, and blink spares the rest", async (t) => {
  const { folder, shell, spoil } = suite(t);
  spoil();
  shell("! nestray test suite --report report.html");
  const page = await openPage(browser, `file://${folder}/report.html`);
  assert.equal(await page.textContent("h2"), `Failed: ${NAME}`);
  assert.match(await page.textContent("pre"), /names are from the new scene[^]*on \/ball/);
  await page.getByRole("slider").fill("0");
  assert.deepEqual(await ballsIn(page), ["reference"]);
  await page.getByRole("slider").fill("100");
  assert.deepEqual(await ballsIn(page), ["result"]);
  await page.getByLabel("Zoom").selectOption("8");
  assert.deepEqual(await ballsIn(page), ["result"]);
  await page.getByRole("slider").fill("55");
  assert.deepEqual(await ballsIn(page), ["reference", "result"]);
  await page.getByLabel("Blink").check();
  const blinking = (selector) =>
    page.locator(selector).evaluate((image) => image.getAnimations().length);
  assert.deepEqual([await blinking(".overlay .result"), await blinking("figure .result")], [1, 0]);
});

test("a class's grid opens on each failure", async (t) => {
  const { folder, shell, write } = suite(t);
  shell("mkdir -p class/ann 'class/<b>bo'");
  write("class/ann/flags", "");
  write("class/<b>bo/flags", "--view 0 0 -9 0 0 0 0 1 0 8");
  write("draw.sh", 'nestray "$2" -o "$3" $(cat "$1/flags")');
  shell(
    `! nestray test suite --each class/* --renderer 'sh ../draw.sh {dir} {scene} {out}' --report class.html`,
  );
  const page = await openPage(browser, `file://${folder}/class.html`);
  assert.deepEqual(await page.locator("th, td").allTextContents(), [
    ...["name", NAME, "points"],
    ...["<b>bo", "flipped-horizontally", "0"],
    ...["ann", "1", "1"],
  ]);
  assert.ok(await page.locator("section").isHidden());
  await page.getByRole("link", { name: "flipped-horizontally" }).click();
  assert.equal(await page.locator("h2:visible").textContent(), `Failed: <b>bo, ${NAME}`);
  assert.equal(await page.locator("figure img:visible").count(), 3);
});
