import { createHash } from "node:crypto";
import { PICTURE_SIZE } from "../encoder-specs.ts";
import type { EncoderSpec } from "../features.ts";
import type { Config, EncoderKind } from "./checkpoint.ts";

/**
 * Keys the built graphs and the cached vectors, so raise it with any change to a graph. Saved models hold vectors too:
 * a change that moves them by more than rounding must be a new field of `EncoderSpec`.
 */
const RECIPE = 1;

/** An encoder whose checkpoint is on this machine. */
export interface LocalEncoder {
  readonly kind: EncoderKind;
  readonly spec: EncoderSpec;
  readonly folder: string;
  readonly config: Config;
}

/** Equal for two specs exactly when they give the same vectors. */
export function encoderKey({ revision, precision, size }: EncoderSpec): string {
  const pixels = size && `${size}px`;
  return createHash("sha256").update(`${RECIPE} ${revision} ${precision} ${pixels}`).digest("hex").slice(0, 32);
}

/** The patches along a picture's side: its size is rounded to a whole number of them. */
export function patchGrid({ spec, config }: LocalEncoder): number {
  return Math.max(1, Math.round((spec.size ?? PICTURE_SIZE) / config.patch_size));
}
