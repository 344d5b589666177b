export const ORIENTATIONS = 6;
export const SCALES = 5;
export const CELLS = 4;
export const GIST_COLUMNS = SCALES * ORIENTATIONS * CELLS * CELLS;

/** The transform needs a power of two, and the coarsest scale a sample for each cell. */
export function gistSide(size: number): number {
  return Math.max(CELLS * 2 ** (SCALES - 1), 2 ** Math.round(Math.log2(size)));
}

/**
 * The gain of one band of a complex steerable pyramid (Portilla and Simoncelli, 2000) at a frequency in cycles a
 * pixel. Scale 0 peaks at a quarter, and each further scale an octave lower. A band is zero from twice its peak, so
 * scale `s` loses nothing when it is sampled at every 2^s-th pixel.
 */
export function gain(scale: number, orientation: number, across: number, down: number): number {
  const radius = Math.hypot(across, down);
  const octaves = Math.log2(radius) + 2 + scale;
  if (!(Math.abs(octaves) < 1)) return 0;
  const angle = (Math.PI * orientation) / ORIENTATIONS;
  const along = (across * Math.cos(angle) + down * Math.sin(angle)) / radius;
  return along > 0 ? Math.cos((Math.PI / 2) * octaves) * along ** (ORIENTATIONS - 1) : 0;
}
