// A viewer of a test's own, on a copy of the example scenes, and a browser to see it in.

import { execFileSync, spawn } from "node:child_process";
import { once } from "node:events";
import fs from "node:fs";
import { createRequire } from "node:module";
import os from "node:os";
import path from "node:path";
import { fileURLToPath } from "node:url";

const root = fileURLToPath(new URL("../..", import.meta.url));
const environment = { ...process.env, PATH: `${path.join(root, "build")}:${process.env.PATH}` };

/** A copy of the example scenes. It is removed by the function that `after` is given. */
export function makeFolder(after) {
  const folder = fs.mkdtempSync(path.join(os.tmpdir(), "nestray-viewer-"));
  fs.cpSync(path.join(root, "scenes"), folder, { recursive: true });
  after(() => fs.rmSync(folder, { recursive: true }));
  const options = { cwd: folder, env: environment, stdio: "pipe" };
  return {
    folder,
    read: (name) => fs.readFileSync(path.join(folder, name)),
    write: (name, text) => fs.writeFileSync(path.join(folder, name), text),
    shell: (command) => execFileSync("sh", ["-c", command], options).toString(),
  };
}

/** `files` are written first. It is stopped by a function that `after` is given. */
export async function startViewer(after, words, files = {}) {
  const place = makeFolder(after);
  Object.entries(files).forEach(([name, text]) => place.write(name, text));
  const options = { cwd: place.folder, env: environment };
  const child = spawn("nestray", ["view", "--no-browser", ...words], options);
  after(() => child.kill());
  const [line] = await once(child.stdout, "data", { signal: AbortSignal.timeout(20_000) });
  return { ...place, address: line.toString().trim(), child };
}

export function startBrowser() {
  const { chromium } = createRequire(path.join(root, "tools/web/"))("playwright-core");
  const executablePath = execFileSync("sh", ["-c", "command -v chromium"]).toString().trim();
  const args = [
    "--disable-gpu",
    "--disable-quic",
    "--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1",
  ];
  return chromium.launch({ executablePath, args });
}

export async function openPage(browser, address, colorScheme = "light") {
  const permissions = ["clipboard-read", "clipboard-write"];
  const context = await browser.newContext({
    viewport: { width: 1280, height: 720 },
    permissions,
    colorScheme,
  });
  const page = await context.newPage();
  await page.goto(address);
  return page;
}

/** Until the picture is the real one. */
export const atRest = (page) => page.locator("#stage[aria-busy=false]").waitFor();

/** Where a pixel of the picture lies on the page. */
export async function placeOf(page, x, y) {
  return page.evaluate(
    ([across, down]) => {
      const place = new DOMPoint(across, down).matrixTransform(
        document.getElementById("outline").getScreenCTM(),
      );
      return [place.x, place.y];
    },
    [x + 0.5, y + 0.5],
  );
}
