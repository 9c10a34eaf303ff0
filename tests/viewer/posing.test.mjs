// Lighting and posing a scene, while the file and the controls keep changing.

import assert from "node:assert/strict";
import fs from "node:fs";
import { test } from "node:test";

import { browser, open, render } from "./fixture.mjs";
import { atRest, openPage, placeOf } from "./viewer.mjs";

const numbersAfter = (word, block) => block.split(word)[1].trim().split(/\s+/, 3).map(Number);
const until = (page, id, text) => page.locator(id).filter({ hasText: text }).waitFor();

test("under path it refines pass by pass, and ends as the command line's picture", async (t) => {
  const { page, shows, copied, press } = await open(t, "car.txt", {}, ["--size", "120x75"]);
  await atRest(page);
  await page.evaluate(() => {
    window.said = new Set();
    const note = () => window.said.add(document.getElementById("status").textContent);
    document.getElementById("stage").addEventListener("picture", note);
  });
  await page.getByLabel("Integrator").selectOption("path");
  await until(page, "#status", "· 64 samples");
  const counts = (await page.evaluate(() => [...window.said])).map(
    (text) => text.match(/\d+(?= of 64| samples)/)?.[0],
  );
  assert.deepEqual(counts, ["1", "4", "16", "64"]);
  await page.getByLabel("Exposure").fill("-1.5");
  await shows("nestray car.txt --size 120x75 --integrator path --exposure -1.5");
  await shows(await copied("Copy command"));
  await press("Reset view");
  await shows("nestray car.txt --size 120x75");
});

test("a click sets the focus, and the copied camera keeps it", async (t) => {
  const scene =
    "PerspectiveCamera { center 0 0 9  direction 0 0 -1  aperture 0.5  focus 2 }  Box { min -1 -1 -1  max 1 1 1 }";
  const { page, press, copied, shows, write } = await open(t, "s.txt", { "s.txt": scene });
  await atRest(page);
  await press("Focus");
  await page.mouse.click(...(await placeOf(page, 130, 70)));
  await until(page, "#notice", "The focus is 8 away");
  write("sharp.txt", scene.replace("focus 2", "focus 8"));
  await shows(render("sharp.txt"));
  write("pasted.txt", scene + (await copied("Copy camera")));
  await shows(render("pasted.txt"));
});

test("Save picture gives its file while a slider moves, and during Play", async (t) => {
  const { page, press, read, shell } = await open(t, "car.txt", {}, ["--size", "600x400"]);
  const speed = page.getByRole("slider", { name: "speed" });
  await page.getByRole("slider", { name: "Time" }).fill("12");
  await speed.fill("1");
  const saved = page.waitForEvent("download");
  await press("Save picture");
  for (const value of ["2", "3", "4"]) {
    await speed.fill(value);
  }
  shell("nestray car.txt wanted.png --size 600x400 --time 0.5 -D speed=1");
  assert.deepEqual(fs.readFileSync(await (await saved).path()), read("wanted.png"));
  await press("Play");
  await Promise.all([page.waitForEvent("download"), press("Save picture")]);
  await press("Pause");
  await atRest(page);
  assert.equal(await page.textContent("#notice"), "Saved.");
});

test("in a vast scene it turns about what the camera looks at, and Depth has a range", async (t) => {
  const { page, copied, shows, write, read } = await open(t, "forest.txt");
  await atRest(page);
  await page.mouse.move(600, 300);
  await page.mouse.wheel(0, -100);
  const block = await copied("Copy camera");
  assert.deepEqual(numbersAfter("lookAt", block), [30, 3.5, -80]);
  assert.ok(numbersAfter("center", block)[1] > 10, block);

  write(
    "forest.txt",
    read("forest.txt").toString().replace("lookAt 30 3.5 -80", "direction 0 -1 -1"),
  );
  await until(page, "#notice", "camera has changed");
  const height = numbersAfter("lookAt", await copied("Copy camera"))[1];
  assert.ok(height > -0.001 && height < 17, `${height}`);
  await page.getByLabel("Depth").check();
  await shows(await copied("Copy command"), "depths.png");
  const levels = await page
    .locator("#picture")
    .evaluate((canvas) => new Set(canvas.getContext("2d").getImageData(0, 0, 240, 150).data).size);
  assert.ok(levels > 150, `${levels}`);
});

test("a shape with no name stays selected through edits around it and in it", async (t) => {
  const { page, read, write } = await open(t, "car.txt");
  let text = `${read("car.txt")}\nPerspectiveCamera { center 9 0.72 0.47  lookAt 0 0.72 0.47 }`;
  await atRest(page);
  write("car.txt", text);
  await page.waitForEvent("response", (response) => response.url().includes("/scene?"));
  await atRest(page);
  await page.mouse.click(...(await placeOf(page, 120, 75)));
  await until(page, "#kind", "Sphere");
  const box = () =>
    page
      .locator("#outline line.b")
      .evaluateAll((lines) => lines.map((line) => line.outerHTML).join());
  const before = await box();
  let line = Number((await page.textContent("#place")).split(":")[1]);
  for (const [from, to] of [
    ["  Repeat z in", "  Sphere { center 0 9 0 }\n  Repeat z in"],
    ["Define chassis {", "Define chassis {\n  Repeat i 2 { Sphere { center i 9 0 } }"],
    ["Sphere { center 1.55", "\nSphere { center 1.550"],
  ]) {
    write("car.txt", (text = text.replace(from, to)));
    await until(page, "#place", `car.txt:${++line}`);
    assert.equal(await box(), before);
  }
});

test("with braces on their own lines, a new sibling does not take the selection", async (t) => {
  const ball = (x) => `Sphere\n{ center ${x} 0 0 }\n`;
  const { page, write } = await open(t, "s.txt", { "s.txt": ball(-2) + ball(2) });
  await page.getByRole("treeitem").nth(1).click();
  await until(page, "#place", "s.txt:3");
  write("s.txt", ball(0) + ball(-2) + ball(2));
  await until(page, "#place", "s.txt:5");
});

test("two windows on one address both finish", async (t) => {
  const { page, address } = await open(t, "car.txt", {}, ["--size", "700x500"]);
  const other = await openPage(browser, address);
  t.after(() => other.context().close());
  await other.getByLabel("Exposure").fill("1");
  await Promise.all([atRest(page), atRest(other)]);
});

test("during Play, the selection's box comes with its picture", async (t) => {
  const scene = `Settings { duration 1 }  OrthographicCamera { center 2 0 9  size 8 }  Background { color 0 0 0 }
    Material { emissiveColor 1 1 1 }  Sphere hand { center (4 * time) 0 0  radius 0.5 }`;
  const { page, press } = await open(t, "s.txt", { "s.txt": scene });
  await page.getByRole("treeitem", { name: "Sphere hand" }).click();
  await until(page, "#path", "/hand");
  await page.route("**/picture?*", (route) =>
    setTimeout(() => route.continue().catch(() => {}), 150),
  );
  await press("Play");
  const brightness = await page.evaluate(async () => {
    const canvas = document.getElementById("picture");
    const seen = [];
    while (seen.length < 60) {
      await new Promise(requestAnimationFrame);
      const xs = [...document.querySelectorAll("#outline .b")].map((line) => line.x1.baseVal.value);
      const x = ((Math.min(...xs) + Math.max(...xs)) / 2 / 240) * canvas.width;
      seen.push(canvas.getContext("2d").getImageData(x, canvas.height / 2, 1, 1).data[0]);
    }
    return Math.min(...seen);
  });
  assert.ok(brightness > 100, `${brightness}`);
});

test("a close-up's camera pastes as the same view, also after a comment", async (t) => {
  const scene = `PerspectiveCamera { center 0.01234 0.00567 0.0345  lookAt 0 0 -9000 }
    Sphere { center 0.01 0 0  radius 0.01 }  Sphere { center 0 0 -9000  radius 900 }  # The end`;
  const { page, copied, shows, write } = await open(t, "s.txt", { "s.txt": scene });
  await atRest(page);
  write("pasted.txt", scene.replace("0.0345", "5") + (await copied("Copy camera")));
  await shows(render("pasted.txt"));
});

test("an edit of the file's camera wins over a turned view, and another edit does not", async (t) => {
  const { page, read, write, shows, copied } = await open(t, "car.txt");
  await atRest(page);
  await page.locator("#stage").press("ArrowLeft");
  const turned = await copied("Copy command");
  write("car.txt", read("car.txt").toString().replace("0.62 0.03", "0.1 0.6"));
  await page.waitForEvent("response", (response) => response.url().includes("/scene?"));
  await shows(turned);
  write("car.txt", read("car.txt").toString().replace("center 5 2.5", "center 5 4"));
  await until(page, "#notice", "camera has changed");
  await shows(render("car.txt"));
});

test("the ray's matrices fit at 1280 wide, and the panel can be widened", async (t) => {
  const { page } = await open(t, "car.txt");
  await atRest(page);
  await page.mouse.click(...(await placeOf(page, 120, 75)));
  await page.getByText("The ray, step by step").click();
  const isWhole = await page.locator("#explanation").evaluate((pre) => {
    const rows = pre.textContent.split("\n").filter((line) => /^[-\d. e]+$/.test(line));
    pre.textContent = rows.join("\n");
    pre.style.whiteSpace = "pre";
    return rows.length > 0 && pre.scrollWidth <= pre.clientWidth;
  });
  assert.ok(isWhole);
  const width = async () => (await page.locator("aside").boundingBox()).width;
  const before = await width();
  await page.getByRole("separator").hover();
  await page.mouse.down();
  await page.mouse.move(1280 - before - 100, 300);
  await page.mouse.up();
  assert.ok(Math.abs((await width()) - before - 100) < 2);
});

test("a Param with no range slides finely, and a nameless shape shows its kind and line", async (t) => {
  const { page, shows } = await open(t, "s.txt", {
    "s.txt": "Param s 1\nSphere { radius s }  Box { max 2 2 2 }",
  });
  await page.getByRole("slider", { name: "s" }).fill("1.37");
  await shows(render("s.txt", "-D s=1.37"));
  await page.getByRole("treeitem", { name: "Sphere" }).click();
  await until(page, "#path", "Sphere at s.txt:2");
});

test("a count with no range slides in whole steps, and a size with a bound does not", async (t) => {
  const { page, shows } = await open(t, "s.txt", {
    "s.txt":
      "Param n 3  Param s 1  Assert (s < 1.2)  Repeat i n { Sphere { center i 0 0  radius s } }",
  });
  const slider = (name) => page.getByRole("slider", { name, exact: true });
  await slider("n").fill("4.7");
  await until(page, "#notice", "only whole numbers for n");
  await shows(render("s.txt", "-D n=5"));
  await slider("n").press("ArrowLeft");
  await shows(render("s.txt", "-D n=4"));
  await slider("s").fill("1.3");
  await page.getByRole("alert").waitFor();
  await slider("s").fill("0.63");
  await shows(render("s.txt", "-D n=4 -D s=0.63"));
});

test("the graph leaves a page that is gone, and the command has the time that is shown", async (t) => {
  const scene = "Param n 3 range 1 900  Repeat i n { Transform { Translate i time 0  Box { } } }";
  const { page, press, write, copied } = await open(t, "s.txt", { "s.txt": scene });
  await page.getByRole("slider", { name: "n", exact: true }).fill("900");
  await page.getByRole("treeitem", { name: "Repeat" }).press("ArrowRight");
  await page.getByText("700 more").click();
  await page.getByText("500 more").click();
  await page.getByText("300 more").waitFor();
  await press("As written");
  await page.waitForFunction(() => document.querySelectorAll("#tree li li").length === 3);

  write("s.txt", `${scene} Sphere { raduis 1 }`);
  await page.getByRole("alert").waitFor();
  await page.getByRole("slider", { name: "Time" }).fill("12");
  assert.match(await copied("Copy command"), /--time 0.5/);
});
