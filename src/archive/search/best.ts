import type { Position } from "./cursor.ts";

/** The `count` keys of highest value that come after a position, best first. Of equal values the higher key wins. */
export function best(keys: Int32Array, values: Float64Array, count: number, after?: Position): Position[] {
  const [ceiling, ceilingKey] = after ?? [Number.POSITIVE_INFINITY, 0];
  let [floor, floorKey] = [Number.NEGATIVE_INFINITY, 0];
  let kept: Position[] = [];
  const trim = (): Position[] => kept.sort((a, b) => b[0] - a[0] || b[1] - a[1]).slice(0, count);
  // Backwards, as values tend to rise with the key: the floor then rises at once, and most keys fail the first test.
  for (let at = keys.length - 1; at >= 0; at--) {
    const value = values[at];
    if (value < floor || value > ceiling) continue;
    const key = keys[at];
    if ((value === floor && key < floorKey) || (value === ceiling && key >= ceilingKey)) continue;
    if (kept.push([value, key]) < 2 * count + 16) continue;
    kept = trim();
    [floor, floorKey] = kept[count - 1];
  }
  return trim();
}
