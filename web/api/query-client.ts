import { MutationCache, notifyManager, QueryCache, QueryClient } from "@tanstack/react-query";
import { Refused } from "./errors.ts";

/** A session that ran out shows as a refusal. Asking for it again sends the guarded pages to sign-in. */
function noticeSignOut(error: Error): void {
  if (error instanceof Refused && error.status === 401) {
    queryClient.invalidateQueries({ queryKey: ["GET /api/session"] });
  }
}

// By default a timer hands new data to the pages, so a dialog could close over a page that does not yet show its change.
notifyManager.setScheduler(queueMicrotask);

export const queryClient: QueryClient = new QueryClient({
  queryCache: new QueryCache({ onError: noticeSignOut }),
  mutationCache: new MutationCache({ onError: noticeSignOut }),
  defaultOptions: {
    // The server is often on this very machine, where being offline is no obstacle.
    queries: { networkMode: "always", retry: (failures, error) => failures < 1 && !(error instanceof Refused) },
    mutations: { networkMode: "always" },
  },
});
