import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { gunzipSync } from "node:zlib";
import Papa from "papaparse";
import { describe, expect, test } from "vitest";
import { withCollection } from "../src/archive/open.ts";
import { checkPassword } from "../src/collection/accounts/users.ts";
import { currentModel } from "../src/collection/sorting/models.ts";
import { packageFile } from "../src/io/package-file.ts";
import { runCli, tempFolder } from "./cli.ts";

const STORED = packageFile("test/fixtures/stored");

function results(text) {
  const { data } = Papa.parse(text, { header: true, skipEmptyLines: true });
  return data.map(({ id, title, price, predicted_category, status }) => ({
    id,
    title,
    price,
    predicted_category,
    status,
  }));
}

describe.each(readdirSync(STORED))("what version %s stored", (version) => {
  const path = (...parts) => join(STORED, version, ...parts);
  const expected = (file) => results(readFileSync(path(file), "utf8"));

  test("its collection opens with its items, certificate, model and account", async () => {
    const files = readdirSync(path("data"), { recursive: true }).filter((file) => file.endsWith(".gz"));
    const data = tempFolder(
      Object.fromEntries(files.map((file) => [file.slice(0, -3), gunzipSync(readFileSync(path("data", file)))])),
    );
    const exported = results((await runCli(["export", "--data", data])).stdout);
    expect(exported).toEqual(expected("exported.csv"));
    expect(exported.map(({ status }) => status)).toContain("accepted");
    await withCollection({ data }, async (collection) => {
      expect((await checkPassword(collection, "admin@example.com", "fixture password")).role).toBe("admin");
      expect((await currentModel(collection)).model.learntFrom.examples).toBe(216);
    });
  });

  test("its backup restores", async () => {
    const data = tempFolder();
    expect((await runCli(["restore", path("collection.backup"), "--data", data])).status).toBe(0);
    expect(results((await runCli(["export", "--data", data])).stdout)).toEqual(expected("exported.csv"));
  });

  test("its model file gives the same categories", async () => {
    const { stdout } = await runCli(["classify", path("classified.csv"), "--model", path("example.model")]);
    expect(results(stdout)).toEqual(expected("classified.csv"));
  });
});
