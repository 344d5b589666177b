import type { ReactNode } from "react";
import { Link } from "react-router";
import { useAction, useApi } from "../../api/hooks.ts";
import type { Category } from "../../api/routes.ts";
import { CategoryPath } from "../../ui/category-path.tsx";
import { submitted, TextArea } from "../../ui/field.tsx";
import { Picture } from "../../ui/picture.tsx";
import { PictureGrid } from "../../ui/picture-grid.tsx";
import { toast } from "../../ui/toasts.tsx";
import { count, counted } from "../parts/format.ts";
import { nameOf, pictureUrl } from "../parts/item.tsx";
import { Add, CHANGED, Merge, Move, Remove, Rename, Split } from "./edits.tsx";
import { itemsIn, type Outline } from "./outline.ts";

const EDITS = [
  { label: "Add under it", Edit: Add },
  { label: "Rename", Edit: Rename },
  { label: "Move", Edit: Move },
  { label: "Merge", Edit: Merge },
  { label: "Split", Edit: Split, leafOnly: true },
  { label: "Remove", Edit: Remove, leafOnly: true },
];
export type Edit = (typeof EDITS)[number];

function Definition({ category: { key, definition } }: { category: Category }): ReactNode {
  const define = useAction("PATCH /api/categories/{key}", {
    refreshes: CHANGED,
    onSuccess: () => toast("The definition is saved."),
  });
  return (
    <form
      className="stack tight"
      onSubmit={submitted(({ text }) => define.mutate({ params: { key }, body: { definition: text || null } }))}
    >
      <TextArea
        label="Definition"
        hint="What belongs here, in plain words. The model reads it, which helps most while there are few labels."
        name="text"
        defaultValue={definition ?? ""}
      />
      <div className="row">
        <button type="submit" className="button" disabled={define.isPending}>
          Save the definition
        </button>
      </div>
    </form>
  );
}

function SomeItems({ categoryKey }: { categoryKey: number }): ReactNode {
  const items = useApi("GET /api/items", { query: { category: categoryKey, limit: 8 } }).data?.items ?? [];
  return (
    <PictureGrid label="Some of its items" items={items} size="small">
      {(item) => (
        <Link className="tile" to={`/staff/items?category=${categoryKey}&item=${item.key}`}>
          {item.picture && <Picture src={pictureUrl(item, "tile")} />}
          <span className="clamp">{nameOf(item)}</span>
        </Link>
      )}
    </PictureGrid>
  );
}

interface CategoryPanelProps {
  category: Category;
  outline: Outline<Category>;
  onEdit: (edit: Edit) => void;
}

export function CategoryPanel({ category, outline, onEdit }: CategoryPanelProps): ReactNode {
  const branch = outline.branch(category);
  const items = itemsIn(branch);
  const kept = branch.reduce((sum, one) => sum + one.kept, 0);
  return (
    <section className="card stack" aria-label="The selected category">
      <div className="stack tight">
        <h2>
          <CategoryPath path={category.path} />
        </h2>
        <p className="soft">
          <Link to={`/staff/items?category=${category.key}`}>{counted(items, "item")}</Link>, {count(kept)} kept
          {branch.length > 1 && `, ${counted(branch.length - 1, "subcategory", "subcategories")}`}
          {category.id && `, id ${category.id}`}
        </p>
      </div>
      <div className="row">
        {EDITS.filter(({ leafOnly }) => !leafOnly || branch.length === 1).map((edit) => (
          <button key={edit.label} type="button" className="button" onClick={() => onEdit(edit)}>
            {edit.label}
          </button>
        ))}
      </div>
      <Definition key={category.key} category={category} />
      {items > 0 && <SomeItems categoryKey={category.key} />}
    </section>
  );
}
