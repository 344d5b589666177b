// An open-addressed table from a hash to its number. A slot holds the hash, then the number plus one.

function firstSlot(mask: u32, hash: u32): u32 {
  return (hash >>> 1) & mask;
}

/** The slot where the search for a hash starts. */
export function homeOf(table: usize, mask: u32, hash: u32): usize {
  return table + firstSlot(mask, hash) * 8;
}

export function slotOf(table: usize, mask: u32, hash: u32): usize {
  let slot = firstSlot(mask, hash);
  while (load<u32>(table + slot * 8, 4) != 0 && load<u32>(table + slot * 8) != hash) slot = (slot + 1) & mask;
  return table + slot * 8;
}

/** -1 for a hash that is not in the table. */
export function lookUp(table: usize, mask: u32, hash: u32): i32 {
  return load<i32>(slotOf(table, mask, hash), 4) - 1;
}

/** Replaces each hash by its number. A new one takes the next number and is noted in `keys`. Returns the new size. */
export function intern(table: usize, mask: u32, keys: usize, size: i32, hashes: usize, count: i32): i32 {
  for (let at = hashes, end = hashes + count * 4; at < end; at += 4) {
    const hash = load<u32>(at);
    const slot = slotOf(table, mask, hash);
    if (load<u32>(slot, 4) == 0) {
      store<u32>(keys + size * 4, hash);
      store<u32>(slot, hash);
      store<i32>(slot, ++size, 4);
    }
    store<i32>(at, load<i32>(slot, 4) - 1);
  }
  return size;
}
