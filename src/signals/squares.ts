import { decodePicture, pictureProblem } from "./decode-picture.ts";

/** A picture's vector, or why it has none. */
export type PictureOutcome = Float32Array | string;

/** Squeezes each file into a square of RGB bytes, and encodes those that could be read. */
export async function encodeSquares(
  files: readonly Uint8Array[],
  side: number,
  encode: (squares: Uint8Array[]) => Promise<Float32Array[]> | Float32Array[],
): Promise<PictureOutcome[]> {
  const decoded = await Promise.all(files.map((file) => square(file, side).catch(pictureProblem)));
  const squares = decoded.filter((pixels) => typeof pixels !== "string");
  const vectors = squares.length > 0 ? await encode(squares) : [];
  let next = 0;
  return decoded.map((pixels) => (typeof pixels === "string" ? pixels : vectors[next++]));
}

async function square(file: Uint8Array, side: number): Promise<Uint8Array> {
  const picture = await decodePicture(file);
  return picture.resize(side, side, { fit: "fill", kernel: "cubic" }).toColourspace("srgb").raw().toBuffer();
}
