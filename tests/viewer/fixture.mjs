// A viewer and its page, for one test.

import assert from "node:assert/strict";
import { after } from "node:test";

import { atRest, openPage, startBrowser, startViewer } from "./viewer.mjs";

export const browser = await startBrowser();
after(() => browser.close());

export const SMALL = ["--size", "240x150", "--samples", "2"];

export async function open(t, scene, files, options = SMALL) {
  const viewer = await startViewer((stop) => t.after(stop), [scene, ...options], files);
  const page = await openPage(browser, viewer.address);
  const faults = [];
  page.on("pageerror", (error) => faults.push(error));
  page.on("dialog", (dialog) => faults.push(dialog.message()));
  t.after(async () => {
    await page.context().close();
    assert.deepEqual(faults, []);
  });
  const press = (name) => page.getByRole("button", { name }).click();
  return {
    ...viewer,
    page,
    press,
    async copied(button) {
      await page.evaluate(() => navigator.clipboard.writeText(""));
      await press(button);
      let text = "";
      while (text === "") {
        text = await page.evaluate(() => navigator.clipboard.readText());
      }
      return text;
    },
    /** The canvas must have the pixels that the command writes to `name`. */
    async shows(command, name = "wanted.png") {
      await atRest(page);
      const shown = await page.locator("#picture").evaluate((canvas) => canvas.toDataURL());
      viewer.write("shown.png", Buffer.from(shown.split(",")[1], "base64"));
      viewer.shell(`${command} -o wanted.png && nestray diff shown.png ${name}`);
    },
  };
}

export const render = (scene, more = "") => `nestray ${scene} ${SMALL.join(" ")} ${more}`;
