import { encodeAsSquares, type PictureOutcome } from "../encode-files.ts";
import { gistSide } from "./filters.ts";
import { openGist } from "./gist.ts";

const opened = new Map<number, ReturnType<typeof openGist>>();

export function encode({ size, files }: { size: number; files: readonly Uint8Array[] }): Promise<PictureOutcome[]> {
  const side = gistSide(size);
  const describe = opened.get(side) ?? openGist(side);
  opened.set(side, describe);
  return encodeAsSquares(files, side, (squares) => squares.map(describe));
}
