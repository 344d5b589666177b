import { useApi } from "../../api/hooks.ts";

export function useArchiveName(): string {
  return useApi("GET /api/archive", {}, { staleTime: 300_000 }).data?.name ?? "";
}
