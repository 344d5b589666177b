import { useApi } from "../../api/hooks.ts";
import type { Category } from "../../api/routes.ts";

const NONE: Category[] = [];

/** The whole taxonomy, for a type-ahead. It is large and seldom changes, so pages share one copy. */
export function useCategories(): Category[] {
  return useApi("GET /api/categories", {}, { staleTime: 60_000 }).data?.categories ?? NONE;
}
