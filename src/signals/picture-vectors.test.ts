import { symlinkSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { tempFolder } from "../../test/cli.ts";
import { serveOnLoopback } from "../io/loopback.testing.ts";
import { row } from "../learn/matrix.ts";
import { GIST } from "./encoder-specs.ts";
import { testFeatures, wavePicture } from "./features.testing.ts";

test("a picture that cannot be read gives a row of zeros and a reason, and spares the others", async () => {
  const good = await wavePicture(200);
  const files = {
    good,
    cut: good.subarray(0, good.length / 2),
    page: "<html>Not found</html>",
    empty: "",
    "folder/x": "",
  };
  const folder = tempFolder(files);
  const names = ["missing", "cut", "good", "page", "empty", "folder"];
  const vectors = await testFeatures().features.pictures(
    GIST,
    names.map((name) => join(folder, name)),
  );
  expect(vectors.problems).toEqual([
    "there is no such file",
    "it is damaged or cut short",
    undefined,
    expect.stringContaining("not a JPEG"),
    expect.stringContaining("not a JPEG"),
    "it is not a file",
  ]);
  expect(names.filter((_, at) => row(vectors, at).some(Boolean))).toEqual(["good"]);
});

test("a path cannot leave the picture folders, by dots, by a like name or by a link", async () => {
  const picture = await wavePicture(32);
  const root = tempFolder({ "shop/a.png": picture, "shop/..b.png": picture, "shop-private/a.png": picture });
  symlinkSync(join(root, "shop-private"), join(root, "shop/out"));
  symlinkSync(join(root, "shop"), join(root, "alias"));
  const inside = ["shop/a.png", "shop/..b.png", "alias/a.png"];
  const outside = ["shop/../shop-private/a.png", "shop-private/a.png", "shop-private/missing.png", "shop/out/a.png"];
  for (const folder of ["shop", "alias"]) {
    const { features } = testFeatures({ pictureFolders: [join(root, folder)] });
    const { problems } = await features.pictures(
      GIST,
      [...inside, ...outside].map((path) => `${root}/${path}`),
    );
    expect(problems).toEqual([
      ...inside.map(() => undefined),
      ...outside.map(() => expect.stringContaining("--images DIR")),
    ]);
  }
});

test("URLs are downloaded side by side, and not from a private host unless that is allowed", async () => {
  const picture = await wavePicture(32);
  const held: (() => void)[] = [];
  // Nothing is answered until all 20 requests are in.
  const { origin, requests } = await serveOnLoopback((request, response) => {
    held.push(() => (request.url === "/0" ? response.writeHead(404).end() : response.end(picture)));
    if (held.length === 20) for (const answer of held) answer();
  });
  const urls = Array.from({ length: 20 }, (_, at) => `${origin}/${at}`);
  const refused = await testFeatures().features.pictures(GIST, urls.slice(0, 1));
  expect(refused.problems[0]).toContain("private");
  expect(requests).toEqual([]);
  const { problems } = await testFeatures({ allowPrivateHosts: true }).features.pictures(GIST, urls);
  expect(problems).toEqual([expect.stringContaining("404"), ...new Array(19).fill(undefined)]);
});
