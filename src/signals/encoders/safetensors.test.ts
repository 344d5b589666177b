import { join } from "node:path";
import { expect, test } from "vitest";
import { tempFolder } from "../../../test/cli.ts";
import { Safetensors } from "./safetensors.ts";
import { packSafetensors } from "./tiny.testing.ts";

function open(bytes: Uint8Array | string) {
  return new Safetensors(join(tempFolder({ file: bytes }), "file"));
}

test.each([
  ["F16", [0x3c00, 0xc100, 0x0001, 0x7bff], [1, -2.5, 2 ** -24, 65_504]],
  ["BF16", [0x3f80, 0xc020, 0x0000, 0x4049], [1, -2.5, 0, 3.140625]],
])("%s values are widened exactly", (dtype, bits, values) => {
  const data = new Uint8Array(Uint16Array.from(bits).buffer);
  const tensors = open(packSafetensors({ t: { dtype, shape: [2, 2], data_offsets: [0, 8] } }, data));
  expect([...tensors.read("t")]).toEqual(values);
  expect([...tensors.read("t", 1, 2)]).toEqual(values.slice(1, 3));
});

test("a Git LFS pointer, a cut file and a missing tensor each get a clear error", () => {
  expect(() => open("version https://git-lfs.github.com/spec/v1")).toThrow("not a safetensors file");
  const cut = open(packSafetensors({ t: { dtype: "F32", shape: [4], data_offsets: [0, 16] } }, new Uint8Array(8)));
  expect(() => cut.read("t")).toThrow("cut short");
  expect(() => cut.read("u")).toThrow("the tensor u is missing");
});
