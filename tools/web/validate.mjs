// Runs Khronos's validator on glTF files, and fails on any error.

import fs from "node:fs";

import validator from "gltf-validator";

for (const path of process.argv.slice(2)) {
  const { issues } = await validator.validateBytes(new Uint8Array(fs.readFileSync(path)));
  for (const { severity, code, pointer } of issues.messages) {
    if (severity === 0) {
      console.log(`${path}: ${code} at ${pointer}`);
      process.exitCode = 1;
    }
  }
}
