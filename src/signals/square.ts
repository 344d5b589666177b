import { Kernel } from "../io/kernel.ts";

interface Functions {
  findContent(pixels: number, width: number, height: number, tolerance: number, box: number): void;
  weigh(inputs: number, side: number, taps: number, table: number): void;
  resize(
    pixels: number,
    stride: number,
    width: number,
    side: number,
    down: number,
    downTaps: number,
    across: number,
    acrossTaps: number,
    line: number,
    square: number,
  ): void;
}

/** Out of 255. It is above JPEG's noise. */
const BORDER_TOLERANCE = 20;
/** Anything smaller is a speck or a rule, not the picture's subject. */
const MIN_CONTENT = 8;

let shared: Kernel<Functions> | undefined;

/**
 * Cuts the plain border off RGB bytes and squeezes the rest into a square. Shops leave wide margins, which would
 * waste an encoder's few patches. For a small picture, sharp takes longer to set this up than to decode the file.
 */
export function toSquare(pixels: Uint8Array, width: number, height: number, side: number): Uint8Array {
  shared ??= new Kernel("square");
  const kernel = shared;
  const weights = (inputs: number): [table: number, taps: number] => {
    const taps = Math.min(inputs, Math.ceil(4 * Math.max(1, inputs / side)) + 1);
    const table = kernel.reserve(4 * (taps + 1) * side);
    kernel.call.weigh(inputs, side, taps, table);
    return [table, taps];
  };
  return kernel.scoped(() => {
    const [source, box] = [kernel.put(pixels), kernel.reserve(16)];
    kernel.call.findContent(source, width, height, BORDER_TOLERANCE, box);
    const found = kernel.view(Int32Array, box, 4);
    const usable = Math.min(found[2] - found[0], found[3] - found[1]) >= MIN_CONTENT;
    const [left, top, right, bottom] = usable ? found : [0, 0, width, height];
    const [down, across] = [weights(bottom - top), weights(right - left)];
    const [line, square] = [kernel.reserve(12 * width + 48), kernel.reserve(3 * side * side + 1)];
    kernel.call.resize(
      source + 3 * (top * width + left),
      3 * width,
      right - left,
      side,
      ...down,
      ...across,
      line,
      square,
    );
    return kernel.view(Uint8Array, square, 3 * side * side).slice();
  });
}
