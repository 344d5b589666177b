import type { Result } from "../catalog/result.ts";
import { joinPath, pathKey } from "../catalog/taxonomy.ts";

export interface Ancestor {
  readonly names: readonly string[];
  readonly confidence: number;
}

/** Whether a path is that of the ancestor, or lies under it. */
export function liesUnder(names: readonly string[], ancestor: readonly string[]): boolean {
  return pathKey(joinPath(names.slice(0, ancestor.length))) === pathKey(joinPath(ancestor));
}

/** The deepest ancestor of a guess whose candidates' confidences add up to the precision. */
export function safeAncestor(
  { category, confidence, alternatives }: Pick<Result, "category" | "confidence" | "alternatives">,
  precision: number,
): Ancestor | undefined {
  for (let depth = (category?.names.length ?? 0) - 1; category && depth > 0; depth--) {
    const names = category.names.slice(0, depth);
    let sum = confidence;
    for (const other of alternatives) {
      if (names.every((name, level) => other.category.names[level] === name)) sum += other.confidence;
    }
    if (sum >= precision - 1e-9) return { names, confidence: Math.min(1, sum) };
  }
  return undefined;
}
