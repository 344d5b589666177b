import { join } from "node:path";
import { readJson } from "./checkpoint.ts";
import { encoderKey, type LocalEncoder } from "./local-encoder.ts";
import { meanDirection } from "./pooling.ts";
import { Safetensors } from "./safetensors.ts";
import { openSession } from "./session.ts";
import { openTokenizer, type TokenizerJson } from "./tokenizer.ts";

type Encode = (texts: readonly string[]) => Promise<Float32Array>;

const MAX_TOKENS = 128;
const BATCH_TOKENS = 256;
const REMEMBERED_TOKENS = 16_384;

const opened = new Map<string, Encode>();

/** A row of unit length for each text. */
export async function encode({
  encoder,
  texts,
}: {
  encoder: LocalEncoder;
  texts: readonly string[];
}): Promise<Float32Array> {
  const key = encoderKey(encoder.spec);
  const encodeTexts = opened.get(key) ?? (await open(encoder));
  opened.set(key, encodeTexts);
  return encodeTexts(texts);
}

async function open(encoder: LocalEncoder): Promise<Encode> {
  const { folder, config } = encoder;
  const { hidden_size: width, max_position_embeddings } = config;
  const pooling = readJson<{ pooling_mode_cls_token?: boolean }>(folder, "1_Pooling/config.json");
  const limit = Math.min(MAX_TOKENS, max_position_embeddings);
  const tokenize = openTokenizer(readJson(folder, "tokenizer.json") as TokenizerJson, limit);
  const run = await openSession(encoder);
  const tokenVector = tokenVectors(folder, width);

  return async (texts) => {
    const vectors = new Float32Array(texts.length * width);
    const ids = texts.map(tokenize);
    for (const batch of equalLengthBatches(ids)) {
      const tokens = ids[batch[0]].length;
      const input = new Float32Array(batch.length * tokens * width);
      let position = 0;
      for (const text of batch) for (const id of ids[text]) input.set(tokenVector(id), width * position++);
      const rows = await run(input, [batch.length, tokens, width]);
      const pooled = pooling?.pooling_mode_cls_token ? 1 : tokens;
      for (const [at, text] of batch.entries()) {
        vectors.set(meanDirection(rows, width, at * tokens, at * tokens + pooled), text * width);
      }
    }
    return vectors;
  };
}

/** Read from the checkpoint as they are needed: a catalogue uses a small part of the table. */
function tokenVectors(folder: string, width: number): (id: number) => Float32Array {
  const tensors = new Safetensors(join(folder, "model.safetensors"));
  const known = new Map<number, Float32Array>();
  return (id) => {
    if (known.size > REMEMBERED_TOKENS) known.clear();
    const vector = known.get(id) ?? tensors.read("embeddings.word_embeddings.weight", id * width, width);
    known.set(id, vector);
    return vector;
  };
}

/** Nothing is padded, so no work is wasted and no mask is needed. */
function equalLengthBatches(ids: readonly (readonly number[])[]): number[][] {
  const batches: number[][] = [];
  const filling = new Map<number, number[]>();
  for (const [text, { length }] of ids.entries()) {
    const batch = filling.get(length) ?? [];
    if (batch.push(text) === 1) batches.push(batch);
    filling.set(length, batch.length * length < BATCH_TOKENS ? batch : []);
  }
  return batches;
}
