import {
  type UseMutationResult,
  type UseQueryOptions,
  type UseQueryResult,
  useMutation,
  useQuery,
} from "@tanstack/react-query";
import { toast } from "../ui/toasts.tsx";
import { type Arguments, api } from "./client.ts";
import { queryClient } from "./query-client.ts";
import type { Input, Output, Route } from "./routes.ts";

type QueryOptions<R extends Route> = Omit<UseQueryOptions<Output<R>>, "queryKey" | "queryFn">;

/** Reads a route. Its query key is `[route, input]`. */
export function useApi<R extends Route>(
  route: R,
  ...[input, options]: Arguments<R, QueryOptions<R>>
): UseQueryResult<Output<R>> {
  return useQuery({
    queryKey: [route, input ?? {}],
    queryFn: ({ signal }) => api(route, ...([input, { signal }] as Arguments<R, RequestInit>)),
    ...options,
  });
}

/** Reads these routes again, whatever their input. */
export async function refresh(...routes: Route[]): Promise<void> {
  await Promise.all(routes.map((route) => queryClient.invalidateQueries({ queryKey: [route] })));
}

interface ActionOptions<R extends Route> {
  /** The routes whose answers it changes. */
  refreshes?: Route[];
  onSuccess?: (output: Output<R>, input: Input<R>) => unknown;
  /** Set it when the form shows `error` itself. Otherwise a failure is a toast, so that none goes unseen. */
  inline?: boolean;
}

/** Changes something through a route: `useAction(route).mutate({ params, body })`. */
export function useAction<R extends Route>(
  route: R,
  { refreshes = [], onSuccess, inline }: ActionOptions<R> = {},
): UseMutationResult<Output<R>, Error, Input<R>> {
  return useMutation({
    mutationFn: (input: Input<R>) => api(route, ...([input] as Arguments<R, RequestInit>)),
    onSuccess: async (output, input) => {
      await refresh(...refreshes);
      await onSuccess?.(output, input);
    },
    onError: (error) => inline || toast(error),
  });
}
