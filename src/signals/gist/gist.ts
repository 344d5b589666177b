import { Kernel } from "../../io/kernel.ts";
import { meanDirection } from "../encoders/pooling.ts";
import { CELLS, GIST_COLUMNS, gain, ORIENTATIONS, SCALES } from "./filters.ts";

interface Functions {
  spectrum(pixels: number, side: number, twiddles: number, into: number): void;
  band(
    spectrum: number,
    side: number,
    taps: number,
    count: number,
    bandSide: number,
    twiddles: number,
    scratch: number,
    into: number,
  ): void;
}

/**
 * Describes squares of RGB bytes: the mean magnitude of each band in each cell, by scale, orientation, row and
 * column. Square roots keep a few strong edges from ruling the vector, which has unit length.
 */
export function openGist(side: number): (pixels: Uint8Array) => Float32Array {
  const kernel = new Kernel<Functions>("gist");
  const planes = 2 * side * side * Float32Array.BYTES_PER_ELEMENT;
  const [input, spectrum, scratch, output] = [3 * side * side, planes, planes, 4 * GIST_COLUMNS].map((bytes) =>
    kernel.reserve(bytes),
  );
  const twiddles = kernel.put(twiddleTable(side));
  const bands = Array.from({ length: SCALES * ORIENTATIONS }, (_, band) => {
    const scale = Math.floor(band / ORIENTATIONS);
    const taps = tapTable(side, scale, band % ORIENTATIONS);
    return { taps: kernel.put(taps), count: taps.length / 3, bandSide: side >> scale };
  });
  return (pixels) => {
    kernel.view(Uint8Array, input, pixels.length).set(pixels);
    kernel.call.spectrum(input, side, twiddles, spectrum);
    for (const [at, { taps, count, bandSide }] of bands.entries()) {
      kernel.call.band(spectrum, side, taps, count, bandSide, twiddles, scratch, output + 4 * at * CELLS * CELLS);
    }
    return meanDirection(kernel.view(Float32Array, output, GIST_COLUMNS), GIST_COLUMNS, 0, 1);
  };
}

/** Entry `half + k` is the cosine and sine of πk / half, for each power of two `half`. */
function twiddleTable(side: number): Float32Array {
  return Float32Array.from({ length: 2 * side }, (_, at) => {
    const half = 2 ** (31 - Math.clz32(at >> 1));
    const angle = (Math.PI * ((at >> 1) - half)) / half;
    return at % 2 ? Math.sin(angle) : Math.cos(angle);
  });
}

/** For each frequency that the band passes: its place in the spectrum, its place in the band, and the gain. */
function tapTable(side: number, scale: number, orientation: number): Int32Array {
  const bandSide = side >> scale;
  const taps: number[] = [];
  for (let across = -bandSide / 2; across < bandSide / 2; across++) {
    for (let down = -bandSide / 2; down < bandSide / 2; down++) {
      const weight = gain(scale, orientation, across / side, down / side);
      if (weight > 0) taps.push(place(across, down, side), place(across, down, bandSide), weight);
    }
  }
  const table = Int32Array.from(taps);
  const gains = new Float32Array(table.buffer);
  for (let at = 2; at < taps.length; at += 3) gains[at] = taps[at];
  return table;
}

/** The kernel keeps a spectrum transposed, and each axis in bit-reversed order. */
function place(across: number, down: number, side: number): number {
  const reversed = (frequency: number): number => {
    let bits = 0;
    for (let bit = 1; bit < side; bit *= 2) bits = 2 * bits + (frequency & bit ? 1 : 0);
    return bits;
  };
  return reversed(across) * side + reversed(down);
}
