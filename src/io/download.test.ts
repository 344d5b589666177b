import { readdirSync } from "node:fs";
import { afterEach, expect, test, vi } from "vitest";
import { tempFolder } from "../../test/cli.ts";
import { downloadPicture } from "./download.ts";
import { serveOnLoopback } from "./loopback.testing.ts";

afterEach(() => vi.unstubAllEnvs());

async function setUp() {
  const folder = tempFolder();
  vi.stubEnv("SHELFMARK_CACHE", folder);
  return { folder, ...(await serveOnLoopback((_, response) => response.end("pixels"))) };
}

test("a picture is downloaded once, and its copy is no way around the address check", async () => {
  const { origin, requests } = await setUp();
  for (let run = 0; run < 2; run++) {
    expect(String(await downloadPicture(origin, { cache: true, allowPrivateHosts: true }))).toBe("pixels");
  }
  expect(requests).toHaveLength(1);
  await expect(downloadPicture(origin, { cache: true, allowPrivateHosts: false })).rejects.toThrow("private");
});

test("with the cache off, nothing is stored", async () => {
  const { origin, folder } = await setUp();
  await downloadPicture(origin, { cache: false, allowPrivateHosts: true });
  expect(readdirSync(folder)).toEqual([]);
});
