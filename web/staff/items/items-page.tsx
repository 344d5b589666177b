import { keepPreviousData, useInfiniteQuery } from "@tanstack/react-query";
import { Images, SearchX } from "lucide-react";
import type { ReactNode } from "react";
import { Link } from "react-router";
import { api } from "../../api/client.ts";
import { Page } from "../../ui/page.tsx";
import { ShowMore } from "../../ui/show-more.tsx";
import { Empty, Loaded } from "../../ui/states.tsx";
import { useUrlState } from "../../ui/url-state.ts";
import { ChoiceTabs } from "../parts/choice-tabs.tsx";
import { counted } from "../parts/format.ts";
import { Filters, useFilter } from "./filters.tsx";
import { ItemDialog } from "./item-dialog.tsx";
import { ItemGrid, ItemTable } from "./item-views.tsx";
import "./items.css";

const PAGE = 60;

function NoItems({ filtered }: { filtered: boolean }): ReactNode {
  const action = (
    <Link className="button" to={filtered ? "/staff/items" : "/staff/import"}>
      {filtered ? "Clear the filters" : "Import items"}
    </Link>
  );
  return (
    <Empty icon={filtered ? SearchX : Images} title={filtered ? "No item matches" : "No items yet"} action={action} />
  );
}

export function ItemsPage(): ReactNode {
  const [url, setUrl] = useUrlState<"view" | "item">();
  const filter = useFilter();
  const query = useInfiniteQuery({
    queryKey: ["GET /api/items", filter],
    queryFn: ({ pageParam, signal }) =>
      api("GET /api/items", { query: { ...filter, cursor: pageParam, limit: PAGE } }, { signal }),
    initialPageParam: undefined as number | undefined,
    getNextPageParam: ({ cursor }) => cursor,
    placeholderData: keepPreviousData,
  });
  const items = query.data?.pages.flatMap((page) => page.items) ?? [];
  const view = url.view === "grid" ? "grid" : "list";
  const View = view === "grid" ? ItemGrid : ItemTable;
  const actions = (
    <>
      <span className="soft" role="status">
        {query.data && counted(query.data.pages[0].total, "item")}
      </span>
      <ChoiceTabs
        label="View"
        choices={{ list: "List", grid: "Pictures" }}
        value={view}
        onChange={(next) => setUrl({ view: next })}
      />
    </>
  );
  return (
    <Page title="Items" actions={actions} width="full">
      <Filters />
      <Loaded query={query}>
        {() => (items.length > 0 ? <View items={items} /> : <NoItems filtered={Object.keys(filter).length > 0} />)}
      </Loaded>
      <ShowMore query={query} />
      {url.item && <ItemDialog itemKey={Number(url.item)} onClose={() => setUrl({ item: "" }, { replace: true })} />}
    </Page>
  );
}
