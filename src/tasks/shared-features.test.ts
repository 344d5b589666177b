import { expect, it } from "vitest";
import { shareFeatures } from "./shared-features.ts";

const small = { name: "dino", revision: "1", precision: "int8", size: 112 };

function counting() {
  const asked = [];
  const pictures = async ({ size }, names) => {
    asked.push(...names);
    const problems = names.map((name) => (name === "0" ? "not a picture" : undefined));
    return {
      rows: names.length,
      columns: 2,
      values: Float32Array.from(names.flatMap((name) => [+name, size])),
      problems,
    };
  };
  return { asked, borrow: shareFeatures({ pictures }) };
}

it("computes each vector once, also when it is asked for twice at the same time", async () => {
  const { asked, borrow } = counting();
  const [, second] = await Promise.all([
    borrow().features.pictures(small, ["1", "0", "1"]),
    borrow().features.pictures(small, ["2", "0", "1"]),
  ]);
  expect(asked).toEqual(["1", "0", "2"]);
  expect([...second.values]).toEqual([2, 112, 0, 112, 1, 112]);
  expect(second.problems).toEqual([undefined, "not a picture", undefined]);
});

it("keeps the vectors of different picture sizes apart", async () => {
  const { features } = counting().borrow();
  await features.pictures(small, ["1"]);
  expect([...(await features.pictures({ ...small, size: 224 }, ["1"])).values]).toEqual([1, 224]);
});
