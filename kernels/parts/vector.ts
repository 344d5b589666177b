// Both take a length in bytes that is a multiple of 16.

export function addScaled(target: usize, source: usize, factor: f32, bytes: usize): void {
  const factors = f32x4.splat(factor);
  for (let at: usize = 0; at < bytes; at += 16) {
    v128.store(target + at, f32x4.add(v128.load(target + at), f32x4.mul(v128.load(source + at), factors)));
  }
}

export function scale(target: usize, factor: f32, bytes: usize): void {
  const factors = f32x4.splat(factor);
  for (let at = target, end = target + bytes; at < end; at += 16) v128.store(at, f32x4.mul(v128.load(at), factors));
}
