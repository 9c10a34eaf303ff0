// The guards, against a viewer that the test starts itself.

import assert from "node:assert/strict";
import { once } from "node:events";
import fs from "node:fs";
import http from "node:http";
import net from "node:net";
import { after, test } from "node:test";

import { startViewer } from "./viewer.mjs";

const viewer = await startViewer(after, ["car.txt", "--size", "160x100"]);
const { hostname, port, pathname: token } = new URL(viewer.address);

/** The path goes out as it is written, with no tidying. */
async function ask(path, options = {}) {
  const request = http.request({ hostname, port, path, agent: false, ...options }).end();
  const [response] = await once(request, "response");
  return { status: response.statusCode, body: Buffer.concat(await response.toArray()).toString() };
}

const statusOf = async (path, options) => (await ask(path, options)).status;

test("it listens on loopback alone, under a token of its own", async (t) => {
  assert.match(viewer.address, /^http:\/\/127\.0\.0\.1:\d+\/[0-9a-f]{32}\/$/);
  const hex = Number(port).toString(16).toUpperCase().padStart(4, "0");
  assert.match(
    fs.readFileSync("/proc/net/tcp", "utf8"),
    new RegExp(` 0100007F:${hex} 00000000:0000 0A `),
  );
  const other = await startViewer((stop) => t.after(stop), ["car.txt"]);
  assert.notEqual(new URL(other.address).pathname, token);
  assert.throws(
    () => viewer.shell(`nestray view car.txt --port ${port} --time-limit 5`),
    /cannot listen on port/,
  );
});

test("a request with no token, or a wrong one, is refused", async () => {
  assert.equal(await statusOf(token), 200);
  for (const path of ["/", "/scene", "/main.js", token.slice(0, -2), `/${"0".repeat(32)}/scene`]) {
    assert.equal(await statusOf(path), 403, path);
  }
});

test("a foreign Host or Origin is refused", async () => {
  for (const headers of [
    { Host: `other.invalid:${port}` },
    { Host: "127.0.0.1" },
    { Origin: "http://other.invalid" },
    { Origin: "null" },
  ]) {
    assert.equal(await statusOf(`${token}scene`, { headers }), 403);
  }
  assert.equal(
    await statusOf(`${token}scene`, { headers: { Origin: `http://127.0.0.1:${port}` } }),
    200,
  );
});

test("no file is served by its path, and none is written", async () => {
  const before = fs.readdirSync(viewer.folder);
  for (const path of [
    "car.txt",
    "../car.txt",
    "%2e%2e/car.txt",
    `/${viewer.folder}/car.txt`,
    "x/../main.js",
  ]) {
    assert.equal(await statusOf(token + path), 404, path);
  }
  assert.equal(await statusOf(`${token}picture?output=a.png`), 400);
  assert.equal(await statusOf(`${token}picture`, { method: "POST" }), 403);
  assert.equal(await statusOf(`${token}picture`), 200);
  assert.deepEqual(fs.readdirSync(viewer.folder), before);
});

test("a giant size or request, and a bad value, are refused", async () => {
  assert.match(
    (await ask(`${token}picture?draft=10000%2010000`)).body,
    /at most 16,777,216 pixels/,
  );
  for (const query of [
    "picture?draft=1e9%201",
    "node?route=99",
    "pick?x=9999",
    "scene?time=nan",
    "picture?view=0%200%200%200%200%200%200%201%200%2040",
  ]) {
    assert.equal(await statusOf(token + query), 400, query);
  }
  assert.equal(await statusOf(`${token}scene?camera=${"a".repeat(10_000)}`), 414);
});

test("a newer picture cancels an older one", async () => {
  const older = ask(`${token}picture?draft=4000%204000&page=a`);
  let isOver = false;
  older.finally(() => (isOver = true));
  while (!isOver) {
    await ask(`${token}picture?draft=8%208&page=a`);
  }
  assert.equal((await older).status, 409);
});

test("after 2,000 rapid requests and dropped connections it answers, in the same memory", async () => {
  async function drop(path, isCutShort) {
    const socket = net.connect(port, hostname).on("error", () => {});
    await once(socket, "connect");
    const request = `GET ${path} HTTP/1.1\r\nHost: ${hostname}:${port}\r\n\r\n`;
    await new Promise((sent) => socket.write(isCutShort ? request.slice(0, 30) : request, sent));
    socket.resetAndDestroy();
  }
  async function megabytesAfter(count) {
    for (let first = 0; first < count; first += 4) {
      const pathOf = (i) => `${token}picture?draft=64%2040&time=${(first + i) / count}`;
      await Promise.all([
        ask(pathOf(0)),
        drop(pathOf(1), true),
        ask(pathOf(2)),
        drop(pathOf(3), false),
      ]);
    }
    assert.equal(await statusOf(`${token}scene`), 200);
    return (
      fs.readFileSync(`/proc/${viewer.child.pid}/status`, "utf8").match(/VmRSS:\s*(\d+)/)[1] / 1024
    );
  }
  const warm = await megabytesAfter(600);
  const later = await megabytesAfter(2000);
  assert.ok(later < warm + 5, `${warm} MB, and then ${later} MB`);
});
