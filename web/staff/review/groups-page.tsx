import { CheckCheck } from "lucide-react";
import { type ReactNode, useState } from "react";
import { refresh, useApi } from "../../api/hooks.ts";
import { CategoryPath } from "../../ui/category-path.tsx";
import { Page } from "../../ui/page.tsx";
import { Empty, Loaded } from "../../ui/states.tsx";
import { useUrlState } from "../../ui/url-state.ts";
import { ChoiceTabs } from "../parts/choice-tabs.tsx";
import { count } from "../parts/format.ts";
import { GroupGrid } from "./group-grid.tsx";
import { useGroupUndo } from "./group-undo.ts";
import { ReviewTabs } from "./review-tabs.tsx";
import "./groups.css";

export function GroupsPage(): ReactNode {
  const [url, setUrl] = useUrlState<"status" | "category" | "cursor">();
  const status = url.status === "suggested" ? "suggested" : "review";
  const query = useApi("GET /api/review/groups", { query: { status } }, { refetchOnWindowFocus: false });
  // Counts the grids shown, since a move may end where it began: in the only group, or after an undo.
  const [round, setRound] = useState(0);
  const move: typeof setUrl = (place) => {
    setUrl(place);
    setRound((before) => before + 1);
  };
  const onSaved = useGroupUndo(move);
  const actions = (
    <>
      <ChoiceTabs
        label="Items to group"
        choices={{ review: "In review", suggested: "Suggested" }}
        value={status}
        onChange={(next) => setUrl({ status: next, category: undefined, cursor: undefined })}
      />
      <ReviewTabs />
    </>
  );
  return (
    <Page title="Review" actions={actions} width="full">
      <Loaded query={query}>
        {({ groups }) => {
          const at = Math.max(
            0,
            groups.findIndex(({ category }) => String(category.key) === url.category),
          );
          if (groups.length === 0) {
            return (
              <Empty icon={CheckCheck} title="No groups">
                Items that share a best guess show here together, to be confirmed at once.
              </Empty>
            );
          }
          const { category } = groups[at];
          const cursor = String(category.key) === url.category ? Number(url.cursor) || undefined : undefined;
          const goOn = (next: number | null): void => {
            const following = groups[(at + 1) % groups.length].category;
            move({ category: (next === null ? following : category).key, cursor: next ?? undefined });
            refresh("GET /api/review/groups", "GET /api/items");
          };
          return (
            <div className="groups">
              <ul className="group-list" aria-label="Groups">
                {groups.map((group) => (
                  <li key={group.category.key}>
                    <button
                      type="button"
                      aria-current={group.category === category}
                      onClick={() => setUrl({ category: group.category.key, cursor: undefined })}
                    >
                      <CategoryPath path={group.category.path} stacked />
                      <span className="soft small number">{count(group.items)}</span>
                    </button>
                  </li>
                ))}
              </ul>
              <GroupGrid
                key={`${status} ${category.key} ${cursor} ${round}`}
                {...{ status, category, cursor, onSaved }}
                onDone={goOn}
              />
            </div>
          );
        }}
      </Loaded>
    </Page>
  );
}
