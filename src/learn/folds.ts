/** FNV-1a with a final mix, so that the low bits are as good as the high ones. */
export function hashText(text: string): number {
  let hash = 0x811c9dc5;
  for (let at = 0; at < text.length; at++) hash = Math.imul(hash ^ text.charCodeAt(at), 0x01000193);
  hash = Math.imul(hash ^ (hash >>> 16), 0x85ebca6b);
  hash = Math.imul(hash ^ (hash >>> 13), 0xc2b2ae35);
  return (hash ^ (hash >>> 16)) >>> 0;
}

/** The fold of a normalised text. Duplicates share one, so that none is scored by a model that saw its twin. */
export function foldOf(text: string, folds: number): number {
  return hashText(text) % folds;
}
