import { FolderTree, Plus } from "lucide-react";
import { type ReactNode, useMemo, useRef, useState } from "react";
import { api } from "../../api/client.ts";
import { refresh, useApi } from "../../api/hooks.ts";
import type { Category } from "../../api/routes.ts";
import { CategoryPicker } from "../../ui/category-picker.tsx";
import { Dialog } from "../../ui/dialog.tsx";
import { Page } from "../../ui/page.tsx";
import { useShortcuts } from "../../ui/shortcuts.ts";
import { Empty, Loaded } from "../../ui/states.tsx";
import { toast } from "../../ui/toasts.tsx";
import { useUrlState } from "../../ui/url-state.ts";
import { TaxonomyChoice } from "../import/taxonomy-choice.tsx";
import { counted } from "../parts/format.ts";
import { CategoryPanel, type Edit } from "./category-panel.tsx";
import { Add, CHANGED } from "./edits.tsx";
import { outlineOf } from "./outline.ts";
import { Tree } from "./tree.tsx";
import "./taxonomy-page.css";

function useSelection(): [number | undefined, (key: number | null | undefined) => void] {
  const [url, setUrl] = useUrlState<"category">();
  const select = (key: number | null | undefined): void => {
    if (key !== undefined) setUrl({ category: key ?? "" }, { replace: true });
  };
  return [Number(url.category) || undefined, select];
}

function Editor({ categories }: { categories: Category[] }): ReactNode {
  const [selected, select] = useSelection();
  // Holds on to its category, which a merge or a removal takes out of the tree before the dialog has closed.
  const [editing, setEditing] = useState<Edit & { category: Category }>();
  const outline = useMemo(() => outlineOf(categories), [categories]);
  const category = selected ? outline.byKey.get(selected) : undefined;
  const search = useRef<HTMLInputElement>(null);
  useShortcuts({ "/": () => search.current?.focus() });
  return (
    <div className="taxonomy">
      <div className="stack tight">
        <CategoryPicker
          label="Find a category"
          hideLabel
          placeholder="Find a category…"
          shortcut="/"
          categories={categories}
          inputRef={search}
          onPick={({ key }) => select(key)}
        />
        <Tree outline={outline} selected={selected} onSelect={select} />
      </div>
      {category ? (
        <CategoryPanel category={category} outline={outline} onEdit={(edit) => setEditing({ ...edit, category })} />
      ) : (
        <Empty icon={FolderTree} title="Pick a category">
          Rename, move, merge or split it, or say what belongs in it. Its items follow.
        </Empty>
      )}
      {editing && (
        <editing.Edit
          category={editing.category}
          outline={outline}
          onClose={(show) => {
            setEditing(undefined);
            select(show);
          }}
        />
      )}
    </div>
  );
}

function AddMany({ onClose }: { onClose: () => void }): ReactNode {
  async function add(upload: string): Promise<void> {
    const { categories } = await api("POST /api/imports/taxonomy", { body: { upload } });
    await refresh(...CHANGED);
    toast(`Read ${counted(categories, "category", "categories")}.`);
    onClose();
  }
  return (
    <Dialog title="Add many categories" onClose={onClose}>
      <div className="stack tight">
        <TaxonomyChoice onUploaded={add} />
      </div>
    </Dialog>
  );
}

export function TaxonomyPage(): ReactNode {
  const [, select] = useSelection();
  const [adding, setAdding] = useState<"one" | "many">();
  const actions = (
    <>
      <button type="button" className="button" onClick={() => setAdding("many")}>
        Add many
      </button>
      <button type="button" className="button primary" onClick={() => setAdding("one")}>
        <Plus /> Add a category
      </button>
    </>
  );
  return (
    <Page title="Taxonomy" actions={actions} width="full">
      <Loaded query={useApi("GET /api/categories")}>
        {({ categories }) =>
          categories.length > 0 ? (
            <Editor categories={categories} />
          ) : (
            <Empty icon={FolderTree} title="No categories yet">
              Add them one by one, type a list, or upload a taxonomy. Names are enough to start sorting.
            </Empty>
          )
        }
      </Loaded>
      {adding === "many" && <AddMany onClose={() => setAdding(undefined)} />}
      {adding === "one" && (
        <Add
          onClose={(show) => {
            setAdding(undefined);
            select(show);
          }}
        />
      )}
    </Page>
  );
}
