import { type UseMutationResult, type UseQueryResult, useMutation } from "@tanstack/react-query";
import { api } from "../api/client.ts";
import { useApi } from "../api/hooks.ts";
import type { Output, User } from "../api/routes.ts";
import { toast } from "../ui/toasts.tsx";

export function useSession(): UseQueryResult<Output<"GET /api/session">> {
  return useApi("GET /api/session", {}, { staleTime: 60_000 });
}

export function useUser(): User | undefined {
  return useSession().data?.user ?? undefined;
}

export function homeOf(user: User): string {
  return user.role === "customer" ? "/archive" : "/staff";
}

/** Loads the page afresh afterwards, so that nothing of this person's stays in memory for the next. */
export function useSignOut(landing = "/sign-in"): UseMutationResult<unknown, Error, void> {
  return useMutation({
    mutationFn: () => api("DELETE /api/session"),
    onSuccess: () => location.assign(landing),
    onError: (error) => toast(error),
  });
}
