// The expected values are the first five of each vector, recorded from PyTorch 2.13 with transformers 5.27.
import { join } from "node:path";
import { expect, test } from "vitest";
import { tempFolder } from "../../../test/cli.ts";
import { needHub } from "../../../test/needs.ts";
import { DINOV2, ENGLISH, MULTILINGUAL } from "../encoder-specs.ts";
import { dot, isolate, testFeatures, wavePicture } from "../features.testing.ts";
import type { EncoderSpec, Features } from "../features.ts";
import { tinyBert, tinyDinov2 } from "./tiny.testing.ts";

function expectStart(values: Float32Array, expected: number[]) {
  for (const [at, value] of expected.entries()) expect(Math.abs(values[at] - value)).toBeLessThan(2e-5);
}

async function checkText(features: Features, spec: EncoderSpec, text: string, expected: number[]) {
  const exact = (await features.texts({ ...spec, precision: "float" }, [text])).values;
  expectStart(exact, expected);
  const quick = (await features.texts(spec, [text])).values;
  expect(dot(exact, quick)).toBeGreaterThan(0.99);
  expect(quick).not.toEqual(exact);
}

async function checkPicture(features: Features, spec: EncoderSpec, size: number, classToken: number[], mean: number[]) {
  const picture = join(tempFolder({ "wave.png": await wavePicture(size) }), "wave.png");
  const { values, columns } = await features.pictures({ ...spec, size, precision: "float" }, [picture]);
  expectStart(values, classToken);
  expectStart(values.subarray(columns / 2), mean);
  expect(dot(values, (await features.pictures({ ...spec, size }, [picture])).values) / 2).toBeGreaterThan(0.95);
}

const MEAN = [-0.20864, 0.08579, 0.19081, 0.33645, -0.04525];
const oldNames = (name: string) =>
  `bert.${name.replace("Norm.weight", "Norm.gamma").replace("Norm.bias", "Norm.beta")}`;

test.each([
  ["plain", tinyBert(), MEAN],
  ["with a task head and TensorFlow's names", tinyBert({}, 1, oldNames), MEAN],
  ["with ReLU", tinyBert({ hidden_act: "relu" }), [-0.25309, 0.05394, 0.19827, 0.31956, -0.11765]],
  ["with the tanh GELU", tinyBert({ hidden_act: "gelu_new" }), [-0.20861, 0.08575, 0.19081, 0.33646, -0.04521]],
  [
    "pooled by its class token",
    { ...tinyBert(), "1_Pooling/config.json": '{"pooling_mode_cls_token": true}' },
    [-0.23983, 0.00939, 0.19016, 0.19494, -0.08108],
  ],
])("a BERT in a folder agrees with PyTorch: %s", async (_, files, expected) => {
  isolate();
  const { features } = testFeatures({ textEncoder: tempFolder(files) });
  await checkText(features, await features.chooseTextEncoder([], []), "Red steel kettles, a mug.", expected);
});

test.each([
  [42, false, [-0.19379, 0.06833, 0.24759, 0.02494, 0.37572], [-0.25712, 0.04706, -0.05845, 0.12362, 0.3407]],
  [112, false, [-0.18665, 0.00463, 0.21504, 0.03411, 0.21473], [-0.27063, 0.05278, -0.11313, 0.0374, 0.25769]],
  [70, true, [0.07045, -0.40938, 0.1902, 0.11586, -0.13299], [-0.11527, -0.08837, -0.16917, -0.02325, -0.30416]],
])("a DINOv2 in a folder agrees with PyTorch at %i pixels (SwiGLU: %s)", async (size, swiglu, classToken, mean) => {
  isolate();
  const { features } = testFeatures({ pictureEncoder: tempFolder(tinyDinov2(swiglu)) });
  await checkPicture(features, await features.choosePictureEncoder(), size, classToken, mean);
});

test.for([
  [
    "English",
    ENGLISH,
    "Bosch WAN28281GB 8kg washing machine, café edition",
    [-0.07156, 0.04442, 0.02518, 0.01093, 0.03102],
  ],
  [
    "multilingual",
    MULTILINGUAL,
    "Lavadora de 8 kg, Стиральная машина, 洗衣机 🧺",
    [0.01264, 0.02203, 0.03947, 0.0113, 0.01774],
  ],
])("the %s encoder agrees with PyTorch", { timeout: 900_000 }, async ([, spec, text, expected], context) => {
  await needHub(context);
  await checkText(testFeatures().features, spec, text, expected);
});

test("facebook/dinov2-small agrees with PyTorch", { timeout: 900_000 }, async (context) => {
  await needHub(context);
  const classToken = [-0.07212, -0.00586, 0.01857, -0.0656, 0.02198];
  await checkPicture(
    testFeatures().features,
    { ...DINOV2, size: 112 },
    112,
    classToken,
    [-0.06503, 0.00002, 0.00837, -0.10123, 0.0135],
  );
});
