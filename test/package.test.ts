import { readFileSync } from "node:fs";
import { expect, test } from "vitest";
import { packageFile } from "../src/io/package-file.ts";

test("no version of npm runs onnxruntime-node's install script, which downloads CUDA and fails offline", () => {
  const read = (name: string) => JSON.parse(readFileSync(packageFile(name), "utf8"));
  expect(read("package.json").allowScripts["onnxruntime-node"]).toBe(false);
  // Older npm ignores allowScripts, and runs the scripts that the lockfile marks. An upgrade brings the mark back.
  const locked = read("package-lock.json").packages["node_modules/onnxruntime-node"];
  expect(locked.dev).toBe(true);
  expect(locked.hasInstallScript, "Delete this key from package-lock.json").toBeUndefined();
});
