export { heapBase } from "./parts/arena";

/**
 * Estimates the dot product of a query with `count` vectors that are known by their signs and one scale each.
 * The query has three bits a value, as three planes of signs that weigh 1, 2 and 4, interleaved word by word.
 */
export function estimate(
  signs: usize,
  scales: usize,
  count: i32,
  words: i32,
  planes: usize,
  step: f32,
  offset: f32,
  out: usize,
): void {
  const agreeing = words * 64 * 7;
  for (let item = 0; item < count; item++) {
    let differing: u64 = 0;
    let plane = planes;
    for (let word = 0; word < words; word++) {
      const bits = load<u64>(signs);
      differing +=
        popcnt(bits ^ load<u64>(plane)) +
        (popcnt(bits ^ load<u64>(plane, 8)) << 1) +
        (popcnt(bits ^ load<u64>(plane, 16)) << 2);
      signs += 8;
      plane += 24;
    }
    const scale = load<f32>(scales + (item << 2));
    // An item without a vector has no scale, and is further away than any that has one.
    store<f32>(out + (item << 2), scale == 0 ? -2 : offset + scale * step * f32(agreeing - 2 * i32(differing)));
  }
}
