import { symlinkSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { tempFolder } from "../../test/cli.ts";
import { packageFile } from "../io/package-file.ts";
import { classify } from "./classify.ts";
import { offline } from "./kitchen.testing.ts";
import { train } from "./train.ts";

test("a link out of a folder of photos is opened only when it leads into --images", async () => {
  const [folder, archive] = [tempFolder(), packageFile("example/archive")];
  symlinkSync(join(archive, "101.jpg"), join(folder, "link.jpg"));
  const examples = ["102", "110"].map((id) => ({ id, title: "", picture: join(archive, `${id}.jpg`), labels: [id] }));
  const { model } = await train(examples, offline({ method: "image" }));
  const unread = async (images) => (await classify(folder, offline({ model, images }))).unreadPictures.count;
  expect([await unread(undefined), await unread(archive)]).toEqual([1, 0]);
});
