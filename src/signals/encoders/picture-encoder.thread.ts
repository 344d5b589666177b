import { encodeAsSquares, type PictureOutcome } from "../encode-files.ts";
import { encoderKey, type LocalEncoder, patchGrid } from "./local-encoder.ts";
import { meanDirection } from "./pooling.ts";
import { openSession } from "./session.ts";

type Encode = (files: readonly Uint8Array[]) => Promise<PictureOutcome[]>;

const opened = new Map<string, Encode>();

/** For each file, its class token and then its mean patch, each of unit length. */
export async function encode({
  encoder,
  files,
}: {
  encoder: LocalEncoder;
  files: readonly Uint8Array[];
}): Promise<PictureOutcome[]> {
  const key = encoderKey(encoder.spec);
  const encodeFiles = opened.get(key) ?? (await open(encoder));
  opened.set(key, encodeFiles);
  return encodeFiles(files);
}

async function open(encoder: LocalEncoder): Promise<Encode> {
  const { config } = encoder;
  const grid = patchGrid(encoder);
  const [side, tokens, width] = [grid * config.patch_size, grid * grid + 1, config.hidden_size];
  const run = await openSession(encoder);
  return (files) =>
    encodeAsSquares(files, side, async (squares) => {
      const rows = await run(new Uint8Array(Buffer.concat(squares)), [squares.length, side, side, 3]);
      return squares.map((_, at) => {
        const vector = new Float32Array(2 * width);
        vector.set(meanDirection(rows, width, at * tokens, at * tokens + 1));
        vector.set(meanDirection(rows, width, at * tokens + 1, (at + 1) * tokens), width);
        return vector;
      });
    });
}
