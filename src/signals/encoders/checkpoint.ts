import { existsSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { InputError } from "../../catalog/errors.ts";

export type EncoderKind = "text" | "picture";

/** The files that decide an encoder's vectors, the smallest first. */
export const FILES: Readonly<Record<EncoderKind, readonly string[]>> = {
  text: ["config.json", "1_Pooling/config.json", "tokenizer.json", "model.safetensors"],
  picture: ["config.json", "preprocessor_config.json", "model.safetensors"],
};
export const OPTIONAL_FILES = ["1_Pooling/config.json", "preprocessor_config.json"];

const FAMILIES = { text: "bert", picture: "dinov2" };
const ACTIVATIONS = ["gelu", "gelu_new", "gelu_pytorch_tanh", "relu"];

/** The part of a checkpoint's `config.json` that shapes the graph. */
export interface Config {
  readonly model_type?: string;
  readonly hidden_size: number;
  readonly hidden_act?: string;
  readonly num_hidden_layers: number;
  readonly num_attention_heads: number;
  readonly layer_norm_eps?: number;
  readonly position_embedding_type?: string;
  readonly max_position_embeddings: number;
  readonly patch_size: number;
  readonly use_swiglu_ffn?: boolean;
}

/** Nothing when the checkpoint has no such file. */
export function readJson<T>(folder: string, name: string): T | undefined {
  const file = join(folder, name);
  if (!existsSync(file)) return undefined;
  try {
    return JSON.parse(readFileSync(file, "utf8"));
  } catch (cause) {
    throw new InputError("this is not valid JSON. Download it again.", { file }, { cause });
  }
}

/** Refuses a checkpoint that the graph would compute wrongly. `name` is what the user called it. */
export function readConfig(folder: string, kind: EncoderKind, name: string = folder): Config {
  const refuse = (problem: string): never => {
    throw new InputError(`${name} cannot be the ${kind} encoder: ${problem}.`);
  };
  const config = readJson<Config>(folder, "config.json") ?? refuse("it has no config.json");
  const { model_type, hidden_act = "gelu", position_embedding_type = "absolute" } = config;
  if (model_type !== FAMILIES[kind]) refuse(`its model_type is "${model_type}", and must be "${FAMILIES[kind]}"`);
  if (!ACTIVATIONS.includes(hidden_act)) refuse(`its hidden_act "${hidden_act}" is none of ${ACTIVATIONS.join(", ")}`);
  if (position_embedding_type !== "absolute") refuse('its position_embedding_type is not "absolute"');
  return config;
}
