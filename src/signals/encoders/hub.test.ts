import { readdirSync } from "node:fs";
import { expect, test, vi } from "vitest";
import { tempFolder } from "../../../test/cli.ts";
import { serveOnLoopback } from "../../io/loopback.testing.ts";
import { ENGLISH, GIST } from "../encoder-specs.ts";
import { isolate, testFeatures } from "../features.testing.ts";
import { tinyBert } from "./tiny.testing.ts";

const COMMIT = "ab".repeat(20);

/** Serves the same checkpoint for every repository. Like the real hub, it redirects the weights to another address. */
async function mockHub(files: Record<string, string | Buffer> = tinyBert(), cutShort = false) {
  const hub = await serveOnLoopback((request, response) => {
    const [, name] = request.url.match(/\/resolve\/[^/]+\/(.*)/) ?? [];
    const body = request.url === "/weights" ? files["model.safetensors"] : files[name];
    if (!body) response.writeHead(404).end();
    else if (name === "model.safetensors") response.writeHead(302, { location: "/weights" }).end();
    else {
      response.writeHead(200, { "x-repo-commit": COMMIT, "content-length": Buffer.byteLength(body) });
      if (cutShort && !name) response.write(body.slice(0, 1000), () => response.destroy());
      else response.end(body);
    }
  });
  const cache = isolate(hub.origin);
  return { ...hub, cached: () => readdirSync(cache, { recursive: true }).join("\n") };
}

const named = (textEncoder: string) => testFeatures({ textEncoder }).features;

test("an encoder named by its repository is pinned to a commit, and then works with no hub", async () => {
  const { requests } = await mockHub();
  const spec = await named("shop/tiny").chooseTextEncoder([], []);
  expect(spec).toEqual({ name: "shop/tiny", revision: COMMIT, precision: "int8" });
  expect(requests).toContain(`/shop/tiny/resolve/${COMMIT}/model.safetensors`);

  vi.stubEnv("HF_HUB_OFFLINE", "1");
  expect(await named("shop/tiny").chooseTextEncoder([], [])).toEqual(spec);
  const local = named(tempFolder(tinyBert()));
  const expected = await local.texts(await local.chooseTextEncoder([], []), ["red mug"]);
  expect(await testFeatures().features.texts(spec, ["red mug"])).toEqual(expected);
});

test("runs that race to download and build one encoder all get it whole", async () => {
  const { cached } = await mockHub();
  const spec = { name: "shop/tiny", revision: COMMIT, precision: "int8" };
  const [first, ...rest] = await Promise.all([1, 2, 3].map(() => testFeatures().features.texts(spec, ["red mug"])));
  expect(rest).toEqual([first, first]);
  expect(cached()).not.toMatch(/\.part|\.onnx\./);
});

test("a download that breaks off leaves no weights behind", async () => {
  const { cached } = await mockHub(tinyBert(), true);
  await expect(named("shop/tiny").chooseTextEncoder([], [])).rejects.toThrow("shop/tiny is not available");
  expect(cached()).not.toContain("safetensors");
});

test("a pinned encoder's files are refused when their SHA-256 differs", async () => {
  const { cached } = await mockHub();
  await expect(testFeatures().features.texts(ENGLISH, ["mug"])).rejects.toThrow("config.json has the wrong SHA-256");
  expect(cached()).not.toContain("config.json");
});

test("a model of another family is refused before its weights are downloaded", async () => {
  const { requests } = await mockHub(tinyBert({ model_type: "mpnet" }));
  await expect(named("shop/other").chooseTextEncoder([], [])).rejects.toThrow('its model_type is "mpnet"');
  expect(requests.join()).not.toContain("safetensors");
});

test("a repository that the hub lacks is the user's fault", async () => {
  await mockHub({});
  await expect(named("shop/none").chooseTextEncoder([], [])).rejects.toMatchObject({
    name: "InputError",
    message: expect.stringContaining("no such model"),
  });
});

test("a model file cannot name a place outside the cache", async () => {
  const { requests } = await mockHub();
  const { features } = testFeatures();
  await expect(features.texts({ ...ENGLISH, name: "../.." }, ["mug"])).rejects.toThrow("not available");
  await expect(features.texts({ ...ENGLISH, revision: "../.." }, ["mug"])).rejects.toThrow("not available");
  expect(requests).toEqual([]);
});

test("with a hub that does not answer, there is no text encoder, GIST reads pictures, and each is said once", async () => {
  isolate((await serveOnLoopback((_, response) => response.destroy())).origin);
  const { features, notices } = testFeatures();
  for (let round = 0; round < 2; round++) {
    expect(await features.chooseTextEncoder(["red mug"], ["Mugs"])).toBeUndefined();
    expect(await features.choosePictureEncoder()).toEqual(GIST);
  }
  expect(notices).toEqual([
    expect.stringMatching(/words alone.*HF_ENDPOINT.*--text-encoder DIR/),
    expect.stringMatching(/GIST.*HF_ENDPOINT.*--picture-encoder DIR/),
  ]);
  await expect(features.texts(ENGLISH, ["red mug"])).rejects.toMatchObject({ name: "InputError" });
});
