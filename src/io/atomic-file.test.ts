import { chmodSync, existsSync, linkSync, lstatSync, readdirSync, readFileSync, statSync, symlinkSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { tempFolder } from "../../test/cli.ts";
import { openOutput, writeFileAtomically } from "./atomic-file.ts";

test("an earlier file stands until the new one is whole, and an abort leaves no trace", async () => {
  const folder = tempFolder({ "out.csv": "old" });
  const path = join(folder, "out.csv");
  for (const [end, content] of [
    ["abort", "old"],
    ["close", "new file"],
  ]) {
    const output = await openOutput(path);
    await output.write("new ");
    await output.write(Buffer.from("file"));
    expect(readFileSync(path, "utf8")).toBe("old");
    await output[end]();
    expect([readFileSync(path, "utf8"), readdirSync(folder)]).toEqual([content, ["out.csv"]]);
  }
});

test("an input is never replaced, under any name", async () => {
  const folder = tempFolder({ "in.csv": "input" });
  const input = join(folder, "in.csv");
  symlinkSync(input, join(folder, "soft.csv"));
  linkSync(input, join(folder, "hard.csv"));
  for (const name of ["./in.csv", "soft.csv", "hard.csv"]) {
    await expect(writeFileAtomically(`${folder}/${name}`, "x", [undefined, input])).rejects.toThrow("also an input");
  }
  expect(readFileSync(input, "utf8")).toBe("input");
});

test("a replaced file keeps its permissions and the links to it", async () => {
  const folder = tempFolder({ "out.csv": "old" });
  const [path, link] = [join(folder, "out.csv"), join(folder, "link.csv")];
  chmodSync(path, 0o660);
  symlinkSync(path, link);
  await writeFileAtomically(link, "new");
  expect([readFileSync(path, "utf8"), statSync(path).mode & 0o777, lstatSync(link).isSymbolicLink()]).toEqual([
    "new",
    0o660,
    true,
  ]);
});

test("a path that cannot be written gets a message", async () => {
  const folder = tempFolder();
  await expect(writeFileAtomically(join(folder, "no/out.csv"), "x")).rejects.toThrow("its folder does not exist");
  await expect(writeFileAtomically(folder, "x")).rejects.toThrow("this is a folder");
});

test.runIf(existsSync("/dev/full"))("a full disk is an error, not a short file", async () => {
  await expect(writeFileAtomically("/dev/full", "x")).rejects.toThrow("no room left");
});
