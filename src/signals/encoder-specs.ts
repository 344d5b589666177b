import type { EncoderSpec } from "./features.ts";

export const ENGLISH: EncoderSpec = {
  name: "sentence-transformers/all-MiniLM-L6-v2",
  revision: "1110a243fdf4706b3f48f1d95db1a4f5529b4d41",
  precision: "int8",
};

export const MULTILINGUAL: EncoderSpec = {
  name: "sentence-transformers/paraphrase-multilingual-MiniLM-L12-v2",
  revision: "e8f8c211226b894fcb81acc59f3b34ba3efd5f42",
  precision: "int8",
};

/** Ten patches a side. At eight, catalogues whose pictures decide lose a point; each further step costs a fifth more. */
export const PICTURE_SIZE = 140;

export const DINOV2: EncoderSpec = {
  name: "facebook/dinov2-small",
  revision: "ed25f3a31f01632728cabb09d1542f84ab7b0056",
  precision: "int8",
  size: PICTURE_SIZE,
};

export const GIST_SIZE = 128;

/** The descriptor of Kannan et al., which needs no download. */
export const GIST: EncoderSpec = { name: "gist", revision: "1", precision: "float", size: GIST_SIZE };

export const PINNED = [ENGLISH, MULTILINGUAL, DINOV2];

const MEAN_POOLING = "4be450dde3b0273bb9787637cfbd28fe04a7ba6ab9d36ac48e92b11e350ffc23";

/** The SHA-256 of each file of the pinned encoders, by revision. */
export const DIGESTS: ReadonlyMap<string, Readonly<Record<string, string>>> = new Map<string, Record<string, string>>([
  [
    ENGLISH.revision,
    {
      "config.json": "953f9c0d463486b10a6871cc2fd59f223b2c70184f49815e7efbcab5d8908b41",
      "1_Pooling/config.json": MEAN_POOLING,
      "tokenizer.json": "be50c3628f2bf5bb5e3a7f17b1f74611b2561a3a27eeab05e5aa30f411572037",
      "model.safetensors": "53aa51172d142c89d9012cce15ae4d6cc0ca6895895114379cacb4fab128d9db",
    },
  ],
  [
    MULTILINGUAL.revision,
    {
      "config.json": "6300193cb75e01cf80c96decef7187dfb33094d97cc1490b7ead6ff134476e4e",
      "1_Pooling/config.json": MEAN_POOLING,
      "tokenizer.json": "2c3387be76557bd40970cec13153b3bbf80407865484b209e655e5e4729076b8",
      "model.safetensors": "eaa086f0ffee582aeb45b36e34cdd1fe2d6de2bef61f8a559a1bbc9bd955917b",
    },
  ],
  [
    DINOV2.revision,
    {
      "config.json": "1809f83e3bdb1609a501a610ad4a742f4fd8ae44d72ca4aa0df52d1f2ac8628d",
      "preprocessor_config.json": "14e780d86fa1861f8751f868d7f45425b5feb55c38ca26f152ca5097ab30f828",
      "model.safetensors": "ae1e99fcefd534ed978cdeb8326f08030c96e28b7a81ffcbc98a857c84d14be1",
    },
  ],
]);
