import type { Matrix } from "../learn/matrix.ts";

/** Names an encoder exactly enough to load it again. Stored in model files and part of every cache key. */
export interface EncoderSpec {
  /** A hub repository, a folder, or "gist". */
  readonly name: string;
  readonly revision: string;
  readonly precision: "int8" | "float";
  /** Pictures only: the side, in pixels. */
  readonly size?: number;
}

export interface PictureVectors extends Matrix {
  /** For each row, why its picture could not be read. Such a row is all zeros. */
  readonly problems: readonly (string | undefined)[];
}

/** Vectors of texts and pictures, computed on the pool. A row depends on its input and the encoder alone. */
export interface Features {
  /** The text encoder for the language of these texts, or nothing when it cannot be had. */
  chooseTextEncoder(texts: readonly string[], names: readonly string[]): Promise<EncoderSpec | undefined>;
  /** The picture encoder, or GIST when it cannot be had. */
  choosePictureEncoder(): Promise<EncoderSpec>;
  /** Rows of unit length. */
  texts(encoder: EncoderSpec, texts: readonly string[]): Promise<Matrix>;
  /** An encoder's row is its class token and then its mean patch, each of unit length. GIST's has 480 values. */
  pictures(encoder: EncoderSpec, pictures: readonly string[]): Promise<PictureVectors>;
}
