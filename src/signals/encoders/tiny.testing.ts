// Checkpoints of a few kilobytes with seeded weights, laid out as the transformers library saves them.

const WIDTH = 32;
const WORDS = "[PAD] [UNK] [CLS] [SEP] red blue mug lamp table steel kettle ##s , . a the garden hose".split(" ");

type Shapes = Record<string, number[]>;

function safetensors(shapes: Shapes, seed: number, rename = (name: string) => name) {
  let state = seed;
  let offset = 0;
  const header: Record<string, unknown> = { __metadata__: { format: "pt" } };
  const parts = Object.entries(shapes).map(([name, shape]) => {
    const centre = /(norm\d?\.weight|lambda1)$/i.test(name) ? 1 : 0;
    const spread = name.includes("projection") ? 0.1 : 0.6;
    const values = Float32Array.from({ length: shape.reduce((a, b) => a * b) }, () => {
      state = (state * 48_271) % 2_147_483_647;
      return centre + spread * (state / 2_147_483_647 - 0.5);
    });
    header[rename(name)] = { dtype: "F32", shape, data_offsets: [offset, offset + values.byteLength] };
    offset += values.byteLength;
    return new Uint8Array(values.buffer);
  });
  return packSafetensors(header, Buffer.concat(parts));
}

export function packSafetensors(header: object, data: Uint8Array) {
  const json = Buffer.from(JSON.stringify(header));
  return Buffer.concat([new Uint8Array(BigUint64Array.of(BigInt(json.length)).buffer), json, data]);
}

function layers(each: Shapes, bare: Shapes = {}): Shapes {
  const one = Object.entries({ ...withBiases(each), ...bare });
  return Object.fromEntries([0, 1].flatMap((at) => one.map(([name, shape]) => [`encoder.layer.${at}.${name}`, shape])));
}

function withBiases(modules: Shapes): Shapes {
  return Object.fromEntries(
    Object.entries(modules).flatMap(([name, shape]) => [
      [`${name}.weight`, shape],
      [`${name}.bias`, [shape[0]]],
    ]),
  );
}

const attention = (name: string): Shapes => ({
  ...Object.fromEntries(["query", "key", "value"].map((part) => [`attention.${name}.${part}`, [WIDTH, WIDTH]])),
  "attention.output.dense": [WIDTH, WIDTH],
});

const SHAPE = { hidden_size: WIDTH, num_hidden_layers: 2, num_attention_heads: 2 };

export function tinyBert(config: object = {}, seed = 1, rename?: (name: string) => string) {
  const sizes = { vocab_size: WORDS.length, intermediate_size: 64, max_position_embeddings: 24 };
  const shapes = {
    "embeddings.word_embeddings.weight": [WORDS.length, WIDTH],
    "embeddings.position_embeddings.weight": [24, WIDTH],
    "embeddings.token_type_embeddings.weight": [2, WIDTH],
    ...withBiases({ "embeddings.LayerNorm": [WIDTH] }),
    ...layers({
      ...attention("self"),
      "attention.output.LayerNorm": [WIDTH],
      "intermediate.dense": [64, WIDTH],
      "output.dense": [WIDTH, 64],
      "output.LayerNorm": [WIDTH],
    }),
  };
  const tokenizer = {
    added_tokens: [],
    normalizer: { type: "BertNormalizer", clean_text: true, handle_chinese_chars: true, lowercase: true },
    pre_tokenizer: { type: "BertPreTokenizer" },
    post_processor: { type: "BertProcessing", cls: ["[CLS]", 2], sep: ["[SEP]", 3] },
    decoder: null,
    model: {
      type: "WordPiece",
      unk_token: "[UNK]",
      continuing_subword_prefix: "##",
      max_input_chars_per_word: 100,
      vocab: Object.fromEntries(WORDS.map((word, id) => [word, id])),
    },
  };
  return {
    "config.json": JSON.stringify({ model_type: "bert", ...SHAPE, ...sizes, ...config }),
    "tokenizer.json": JSON.stringify(tokenizer),
    "model.safetensors": safetensors(shapes, seed, rename),
  };
}

export function tinyDinov2(swiglu = false) {
  const config = {
    model_type: "dinov2",
    ...SHAPE,
    mlp_ratio: 3,
    patch_size: 14,
    image_size: 70,
    use_swiglu_ffn: swiglu,
  };
  const mlp: Shapes = swiglu
    ? { "mlp.weights_in": [128, WIDTH], "mlp.weights_out": [WIDTH, 64] }
    : { "mlp.fc1": [96, WIDTH], "mlp.fc2": [WIDTH, 96] };
  const shapes = {
    "embeddings.cls_token": [1, 1, WIDTH],
    "embeddings.position_embeddings": [1, 26, WIDTH],
    ...withBiases({ "embeddings.patch_embeddings.projection": [WIDTH, 3, 14, 14], layernorm: [WIDTH] }),
    ...layers(
      { ...attention("attention"), ...mlp, norm1: [WIDTH], norm2: [WIDTH] },
      { "layer_scale1.lambda1": [WIDTH], "layer_scale2.lambda1": [WIDTH] },
    ),
  };
  return { "config.json": JSON.stringify(config), "model.safetensors": safetensors(shapes, 2) };
}
