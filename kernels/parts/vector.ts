// Both take a length in bytes that is a multiple of 16.

export function addScaled(target: usize, source: usize, factor: f32, bytes: usize): void {
  const factors = f32x4.splat(factor);
  let to = target;
  let from = source;
  for (const end = target + (bytes & ~63); to < end; to += 64, from += 64) {
    v128.store(to, f32x4.add(v128.load(to), f32x4.mul(v128.load(from), factors)));
    v128.store(to, f32x4.add(v128.load(to, 16), f32x4.mul(v128.load(from, 16), factors)), 16);
    v128.store(to, f32x4.add(v128.load(to, 32), f32x4.mul(v128.load(from, 32), factors)), 32);
    v128.store(to, f32x4.add(v128.load(to, 48), f32x4.mul(v128.load(from, 48), factors)), 48);
  }
  for (const end = target + bytes; to < end; to += 16, from += 16) {
    v128.store(to, f32x4.add(v128.load(to), f32x4.mul(v128.load(from), factors)));
  }
}

export function scale(source: usize, factor: f32, bytes: usize, out: usize): void {
  const factors = f32x4.splat(factor);
  for (let at: usize = 0; at < bytes; at += 16) v128.store(out + at, f32x4.mul(v128.load(source + at), factors));
}
