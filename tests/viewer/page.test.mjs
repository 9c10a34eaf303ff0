import assert from "node:assert/strict";
import fs from "node:fs";
import { test } from "node:test";

import { open, render } from "./fixture.mjs";
import { atRest, placeOf } from "./viewer.mjs";

test("it shows the command line's picture, in each mode, and saves its bytes", async (t) => {
  const { page, shows, copied, press, read } = await open(t, "car.txt");
  await shows(render("car.txt"));
  const [download] = await Promise.all([page.waitForEvent("download"), press("Save picture")]);
  assert.equal(download.suggestedFilename(), "car.png");
  assert.deepEqual(fs.readFileSync(await download.path()), read("wanted.png"));
  await page.getByLabel("Normals").check();
  await shows(render("car.txt", "--normals n.png"), "n.png");
  await page.getByLabel("Depth").check();
  await shows(await copied("Copy command"), "depths.png");
});

test("after an orbit, both the camera block and the command give what it shows", async (t) => {
  const { page, shows, copied, press, read, write } = await open(t, "car.txt");
  await atRest(page);
  await page.mouse.move(600, 300);
  await page.mouse.down();
  await page.mouse.move(700, 300, { steps: 5 });
  await page.mouse.up();
  const block = await copied("Copy camera");
  // Dragging the scene to the right takes the camera to the left, at the same height.
  const [x, y, z] = block
    .match(/center (\S+) (\S+) (\S+)/)
    .slice(1)
    .map(Number);
  assert.ok(x < 4 && z > 6.2 && Math.abs(y - 2.5) < 0.01, block);
  write("pasted.txt", `${read("car.txt")}\n${block}`);
  await shows(render("pasted.txt"));

  await page.mouse.move(600, 300);
  await page.mouse.wheel(0, 200);
  await page.locator("#stage").press("Shift+ArrowUp");
  await page.locator("#stage").press("+");
  await shows(await copied("Copy command"));
  await assert.rejects(shows(render("pasted.txt")));
  await press("Reset view");
  await shows(render("car.txt"));
});

test("a click on a wheel gives its path, line and matrices", async (t) => {
  const { page, read, write, press, copied } = await open(t, "car.txt");
  await atRest(page);
  // Straight at the hub of the front wheel on the +z side, which is the fourth instance.
  write("car.txt", `${read("car.txt")}\nPerspectiveCamera { center 1 0.4 9  lookAt 1 0.4 0 }`);
  while (!(await copied("Copy camera")).includes("center 1 0.4 9"));
  await page.mouse.click(...(await placeOf(page, 120, 75)));
  await page.locator("#path").filter({ hasText: "wheel" }).waitFor();
  assert.equal(await page.textContent("#path"), "/car/wheel[3]");
  const line =
    read("car.txt")
      .toString()
      .split("\n")
      .findIndex((text) => text.includes("Cylinder")) + 1;
  assert.equal(await page.textContent("#place"), `car.txt:${line}`);
  const world = await page.locator("#world td").allTextContents();
  assert.deepEqual([world[3], world[7], world[11]], ["1", "0.4", "0.8"]);
  assert.match(await page.textContent("#explanation"), /wheel\[3\]/);
  assert.equal(await page.locator("#outline line").count(), 12 + 3);
  assert.equal(await page.locator("[aria-selected=true]").getAttribute("aria-label"), "Cylinder");
  await press("Frame");
  while (!(await copied("Copy camera")).includes("lookAt 1 0.4 0.8"));
});

test("sliders pose the arm, and the timeline scrubs and plays", async (t) => {
  const arm = await open(t, "robot-arm.txt");
  await arm.page.getByRole("slider", { name: "elbow" }).fill("-30");
  await arm.shows(render("robot-arm.txt", "-D elbow=-30"));
  assert.ok(await arm.page.locator("#timeline").isHidden());
  await arm.press("As written");
  await arm.shows(render("robot-arm.txt"));

  const { page, shows, press } = await open(t, "wave.txt");
  await page.getByRole("slider", { name: "Time" }).fill("36");
  await shows(render("wave.txt", "--time 1.5"));
  await press("Play");
  await page.waitForFunction(() => document.getElementById("scrub").value !== "36");
  await press("Pause");
  await atRest(page);
  await shows(render("wave.txt", `--time ${(await page.inputValue("#scrub")) / 24}`));
});

test("a list has a slider for each number, and a string has a line of text", async (t) => {
  const { page, shows, write, press, copied } = await open(t, "car.txt");
  await atRest(page);
  write(
    "car.txt",
    `Settings { size 60 40 }  Param tint [1 0 0] range 0 1  Param shape "ball"  Param spots [[0 0 0]]
     Material { diffuseColor tint }
     Repeat p in spots { If (shape == "ball") { Sphere { center p } } Else { Box { } } }`,
  );
  await page.getByRole("slider", { name: "tint[2]" }).fill("0.5");
  await shows(render("car.txt", "-D 'tint=[1 0 0.5]'"));
  const spots = page.getByRole("textbox", { name: "spots" });
  await spots.fill("[[0 0 0] [3 0 0]]");
  await spots.press("Enter");
  await shows(render("car.txt", "-D 'tint=[1 0 0.5]' -D 'spots=[[0 0 0] [3 0 0]]'"));
  const shape = page.getByRole("textbox", { name: "shape" });
  await shape.fill("a box");
  await shape.press("Enter");
  await shows(render("car.txt", "-D 'tint=[1 0 0.5]' -D 'spots=[[0 0 0] [3 0 0]]' -D shape=box"));
  assert.match(await copied("Copy command"), /-D 'shape=a box'/);
  await press("As written");
  await shows(render("car.txt"));
});

test("an error shows over the last good picture, and clears when it is mended", async (t) => {
  const { page, shows, read, write, shell } = await open(t, "car.txt");
  await atRest(page);
  shell(render("car.txt", "-o good.png"));
  const studio = read("parts/studio.txt").toString();
  write("parts/studio.txt", `${studio}\nSphere { raduis 2 }`);
  await page.getByRole("alert").waitFor();
  assert.match(
    await page.textContent("#errors"),
    /studio.txt:\d+:10: error.*\n.*Sphere \{ raduis 2/,
  );
  await shows("echo 'Sphere { }' | nestray - --size 1x1", "good.png");
  write("parts/studio.txt", `${studio}\nSphere { radius 1.2 }`);
  await page.getByRole("alert").waitFor({ state: "hidden" });
  await shows(render("car.txt"));
});

test("the tree opens on demand by keyboard, however much it stands for", async (t) => {
  const scene = `Define a(n) { If n { Instance a(n - 1)  Transform { Translate (2^n) 0 0  Instance a(n - 1) } } Else { Sphere { } } }
    Instance a(40)  Repeat i 450 { Box { } }  PerspectiveCamera side { center 9 0 0  lookAt 0 0 0 }  PerspectiveCamera { center 0 0 9 }`;
  const { page, shows } = await open(t, "s.txt", { "s.txt": scene });
  const rows = page.getByRole("treeitem");
  await rows.first().press("ArrowRight");
  await rows.nth(5).waitFor();
  assert.equal(await page.locator(".shared").count(), 2);
  await page.keyboard.press("ArrowDown");
  await page.keyboard.press("Enter");
  await page.locator("#path").filter({ hasText: "/a/a[0]" }).waitFor();
  await page.getByRole("treeitem", { name: "Repeat" }).press("ArrowRight");
  await page.getByText("250 more").click();
  await page.getByText("… 50 more").waitFor();
  await page.getByRole("combobox", { name: "Camera" }).selectOption("/side");
  await shows(render("s.txt", "--camera side"));
});

test("the selection follows its node through a save, and a lost camera is let go", async (t) => {
  const scene = (name) => `Sphere ball { }  PerspectiveCamera ${name} { center 0 0 5 }`;
  const { page, write, shows } = await open(t, "s.txt", { "s.txt": scene("front") });
  await page.getByRole("treeitem", { name: "Sphere ball" }).click();
  await page.locator("#place").filter({ hasText: "s.txt:1" }).waitFor();
  await page.getByRole("combobox", { name: "Camera" }).selectOption("/front");
  write("s.txt", `Group { }\n${scene("renamed")}`);
  await page.locator("#place").filter({ hasText: "s.txt:2" }).waitFor();
  assert.equal(await page.textContent("#path"), "/ball");
  await shows(render("s.txt"));
  write("s.txt", "Group { }  Box { }");
  await page.locator("#nothing").waitFor();
  write("s.txt", `Box { }\nBox { }\n${scene("front")}`);
  await page.locator("#place").filter({ hasText: "s.txt:3" }).waitFor();
  await page.getByRole("treeitem", { name: "Sphere ball", selected: true }).waitFor();
});

test("names and messages from a scene stay text", async (t) => {
  const name = "<script>alert(1)<script><img src=x onerror=alert(2)>";
  const model = JSON.stringify({ asset: { version: "2.0" }, nodes: [{ name }] });
  const { page, write } = await open(t, `${name}.txt`, {
    [`${name}.txt`]: "Model { file m.gltf }",
    "m.gltf": model,
  });
  await page.getByRole("treeitem").press("ArrowRight");
  await page.locator("#tree").getByText(name).click();
  await page.locator("#path").filter({ hasText: name }).waitFor();
  write(`${name}.txt`, name);
  await page.getByRole("alert").filter({ hasText: name }).waitFor();
  assert.equal(await page.locator("body script, body img").count(), 0);
});
