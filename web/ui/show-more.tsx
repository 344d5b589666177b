import type { ReactNode } from "react";
import { useTexts } from "./texts.ts";

interface ShowMoreProps {
  query: { hasNextPage: boolean; isFetchingNextPage: boolean; fetchNextPage: () => unknown };
}

/** The button under a list that `useInfiniteQuery` pages. */
export function ShowMore({ query }: ShowMoreProps): ReactNode {
  const { loading, showMore } = useTexts();
  if (!query.hasNextPage) return null;
  return (
    <button type="button" className="button" onClick={() => query.isFetchingNextPage || query.fetchNextPage()}>
      {query.isFetchingNextPage ? loading : showMore}
    </button>
  );
}
