import { decodePicture, pictureProblem } from "./decode-picture.ts";
import { toSquare } from "./square.ts";

/** A picture's vector, or why it has none. */
export type PictureOutcome = Float32Array | string;

/** Squeezes each file into a square of RGB bytes, and encodes those that could be read. */
export async function encodeAsSquares(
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
  // Large enough that the subject is still sharp once its border is gone.
  const most = Math.max(256, 3 * side);
  const { data, info } = await picture
    .resize(most, most, { fit: "fill", kernel: "cubic", withoutEnlargement: true })
    .toColourspace("srgb")
    .raw()
    .toBuffer({ resolveWithObject: true });
  return toSquare(data, info.width, info.height, side);
}
