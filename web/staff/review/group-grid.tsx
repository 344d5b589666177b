import { useQuery } from "@tanstack/react-query";
import { Check } from "lucide-react";
import { type ReactNode, useId, useRef, useState } from "react";
import { api } from "../../api/client.ts";
import type { CategoryReference } from "../../api/routes.ts";
import { CategoryPath } from "../../ui/category-path.tsx";
import { CategoryPicker } from "../../ui/category-picker.tsx";
import { Picture } from "../../ui/picture.tsx";
import { PictureGrid } from "../../ui/picture-grid.tsx";
import { useShortcuts } from "../../ui/shortcuts.ts";
import { Empty, Loaded } from "../../ui/states.tsx";
import { save } from "../deciding/outbox.ts";
import { useCategories } from "../parts/categories.ts";
import { count } from "../parts/format.ts";
import { nameOf, pictureUrl } from "../parts/item.tsx";
import type { SavedGroup } from "./group-undo.ts";

/** Few enough to look at each. */
const SHOWN = 24;

interface GroupGridProps {
  status: "review" | "suggested";
  category: CategoryReference;
  cursor: number | undefined;
  onSaved: (group: SavedGroup) => void;
  /** With the cursor of the group's next items, if it has more. */
  onDone: (cursor: number | null) => void;
}

export function GroupGrid({ status, category, cursor, onSaved, onDone }: GroupGridProps): ReactNode {
  const filter = { status, category: category.key, cursor, limit: SHOWN };
  // Under a key of its own, which no background job refreshes: what is confirmed must be what was looked at.
  const query = useQuery({
    queryKey: ["group", useId()],
    queryFn: () => api("GET /api/items", { query: filter }),
    staleTime: Infinity,
    gcTime: 0,
  });
  const [leftOut, setLeftOut] = useState<ReadonlySet<number>>(new Set());
  const [saving, setSaving] = useState(false);
  const section = useRef<HTMLElement>(null);
  const search = useRef<HTMLInputElement>(null);
  const items = query.data?.items.filter((item) => item.category?.key === category.key) ?? [];
  const selected = items.filter(({ key }) => !leftOut.has(key));

  async function confirm(chosen: CategoryReference): Promise<void> {
    if (saving || selected.length === 0) return;
    setSaving(true);
    const historyKeys = await save(selected.map((item) => ({ item, category: chosen })));
    const place = { status, category: category.key, cursor };
    if (historyKeys.length > 0) onSaved({ items: selected, category: chosen, historyKeys, place });
    moveOn();
  }
  const moveOn = (): void => onDone(query.data?.cursor ?? null);
  const enterGrid = (): void => {
    if (!document.activeElement?.matches(".tile")) section.current?.querySelector<HTMLElement>(".tile")?.focus();
  };
  function toggle(key: number): void {
    const next = new Set(leftOut);
    if (!next.delete(key)) next.add(key);
    setLeftOut(next);
  }
  useShortcuts({ c: () => confirm(category), s: moveOn, "/": () => search.current?.focus(), ArrowRight: enterGrid });

  const all = selected.length === items.length;
  return (
    <section ref={section} className="stack">
      <div className="group-bar">
        <div>
          <h2>
            <CategoryPath path={category.path} />
          </h2>
          <p className="soft small">Leave out what does not belong, then confirm the rest.</p>
        </div>
        <button
          type="button"
          className="button quiet"
          onClick={() => setLeftOut(new Set(all ? items.map(({ key }) => key) : []))}
        >
          {all ? "Select none" : "Select all"}
        </button>
        <CategoryPicker
          label="Put the selected items in another category"
          hideLabel
          placeholder="Put them elsewhere…"
          shortcut="/"
          categories={useCategories()}
          inputRef={search}
          onPick={confirm}
        />
        <button type="button" className="button" onClick={moveOn}>
          Skip <kbd>S</kbd>
        </button>
        <button
          type="button"
          className="button primary"
          disabled={saving || selected.length === 0}
          onClick={() => confirm(category)}
        >
          Confirm {count(selected.length)} <kbd>C</kbd>
        </button>
      </div>
      <Loaded query={query}>
        {() =>
          items.length === 0 ? (
            <Empty title="Nothing left here">Skip to go on.</Empty>
          ) : (
            <PictureGrid label="Items with this best guess" items={items}>
              {(item) => (
                <button
                  type="button"
                  className="tile group-tile"
                  aria-pressed={!leftOut.has(item.key)}
                  title={item.description ?? undefined}
                  onClick={() => toggle(item.key)}
                >
                  {item.picture && <Picture src={pictureUrl(item, "tile")} />}
                  <span className="tick">
                    <Check />
                  </span>
                  <span>{nameOf(item)}</span>
                </button>
              )}
            </PictureGrid>
          )
        }
      </Loaded>
    </section>
  );
}
