import { type ReactNode, useMemo, useState } from "react";
import { useAction } from "../../api/hooks.ts";
import type { Category, Route } from "../../api/routes.ts";
import { CategoryPath } from "../../ui/category-path.tsx";
import { CategoryPicker } from "../../ui/category-picker.tsx";
import { FormDialog } from "../../ui/dialog.tsx";
import { Check, TextArea, TextField } from "../../ui/field.tsx";
import { toast } from "../../ui/toasts.tsx";
import { counted } from "../parts/format.ts";
import type { Outline } from "./outline.ts";

export const CHANGED: Route[] = ["GET /api/categories", "GET /api/overview", "GET /api/jobs"];
const EDIT = { refreshes: CHANGED, inline: true };

export interface EditProps {
  category: Category;
  outline: Outline<Category>;
  /** With the category to show next, when that is another: `null` for none. */
  onClose: (show?: number | null) => void;
}

function report(done: string, { toReview }: { toReview: number }): void {
  toast(toReview > 0 ? `${done} ${counted(toReview, "item")} went to review.` : done);
}

export function Add({ category, onClose }: Partial<EditProps> & Pick<EditProps, "onClose">): ReactNode {
  const add = useAction("POST /api/categories", { ...EDIT, onSuccess: ({ key }) => onClose(key) });
  return (
    <FormDialog
      title={category ? `Add a category under ${category.name}` : "Add a top-level category"}
      action="Add"
      request={add}
      onClose={() => onClose()}
      onSubmit={({ name, definition }) =>
        add.mutate({ body: { name, definition: definition || null, parentKey: category?.key } })
      }
    >
      <TextField label="Name" name="name" required autoComplete="off" />
      <TextArea label="Definition" hint="Optional. The model reads it too." name="definition" />
    </FormDialog>
  );
}

export function Rename({ category: { key, name }, onClose }: EditProps): ReactNode {
  const rename = useAction("PATCH /api/categories/{key}", { ...EDIT, onSuccess: () => onClose() });
  return (
    <FormDialog
      title={`Rename ${name}`}
      action="Rename"
      request={rename}
      onClose={() => onClose()}
      onSubmit={(fields) => rename.mutate({ params: { key }, body: { name: fields.name } })}
    >
      <TextField
        label="Name"
        hint="Its items stay in it."
        name="name"
        defaultValue={name}
        required
        autoComplete="off"
      />
    </FormDialog>
  );
}

interface TargetProps extends Omit<EditProps, "onClose"> {
  label: string;
  target: Category | undefined;
  onPick: (target: Category) => void;
}

/** Picks a category outside the branch of the one being edited. */
function Target({ label, category, outline, target, onPick }: TargetProps): ReactNode {
  const others = useMemo(() => {
    const branch = new Set(outline.branch(category));
    return [...outline.byKey.values()].filter((other) => !branch.has(other));
  }, [category, outline]);
  return (
    <>
      <CategoryPicker label={label} placeholder="Search categories…" categories={others} onPick={onPick} />
      {target && (
        <p className="notice" role="status">
          <CategoryPath path={target.path} />
        </p>
      )}
    </>
  );
}

export function Move({ onClose, ...props }: EditProps): ReactNode {
  const { key, name, parentKey } = props.category;
  const [parent, setParent] = useState<Category | null>();
  const move = useAction("PATCH /api/categories/{key}", { ...EDIT, onSuccess: () => onClose() });
  return (
    <FormDialog
      title={`Move ${name}`}
      action="Move"
      request={move}
      disabled={parent === undefined}
      onClose={() => onClose()}
      onSubmit={() => move.mutate({ params: { key }, body: { parentKey: parent?.key ?? null } })}
    >
      <Target label="Under" {...props} target={parent ?? undefined} onPick={setParent} />
      {parentKey !== null && (
        <Check
          label="To the top level"
          checked={parent === null}
          onChange={({ target }) => setParent(target.checked ? null : undefined)}
        />
      )}
      <p className="soft">Its items and subcategories move with it.</p>
    </FormDialog>
  );
}

export function Merge({ onClose, ...props }: EditProps): ReactNode {
  const { key, name, items } = props.category;
  const [into, setInto] = useState<Category>();
  const merge = useAction("POST /api/categories/{key}/merge", {
    ...EDIT,
    onSuccess: (changed) => {
      report(`${name} is merged into ${into?.name}.`, changed);
      onClose(into?.key);
    },
  });
  return (
    <FormDialog
      title={`Merge ${name}`}
      action="Merge"
      request={merge}
      disabled={!into}
      onClose={() => onClose()}
      onSubmit={() => into && merge.mutate({ params: { key }, body: { into: into.key } })}
    >
      <Target label="Into" {...props} target={into} onPick={setInto} />
      <p className="soft">
        That category takes its {counted(items, "item")} and its subcategories. This cannot be undone.
      </p>
    </FormDialog>
  );
}

export function Split({ category: { key, name, items, parentKey }, onClose }: EditProps): ReactNode {
  const split = useAction("POST /api/categories/{key}/split", {
    ...EDIT,
    onSuccess: (changed) => {
      report(`${name} is split.`, changed);
      onClose(parentKey);
    },
  });
  return (
    <FormDialog
      title={`Split ${name}`}
      action="Split"
      request={split}
      onClose={() => onClose()}
      onSubmit={({ names }) =>
        split.mutate({ params: { key }, body: { names: names.split("\n").filter((line) => line.trim()) } })
      }
    >
      <TextArea
        label="New categories"
        hint="Two or more, one a line. They take its place."
        name="names"
        rows={4}
        required
      />
      <p className="soft">Its {counted(items, "item")} will go to review. This cannot be undone.</p>
    </FormDialog>
  );
}

export function Remove({ category: { key, name, items, parentKey }, onClose }: EditProps): ReactNode {
  const remove = useAction("DELETE /api/categories/{key}", {
    ...EDIT,
    onSuccess: (changed) => {
      report(`${name} is removed.`, changed);
      onClose(parentKey);
    },
  });
  return (
    <FormDialog
      title={`Remove ${name}?`}
      action="Remove"
      danger
      request={remove}
      onClose={() => onClose()}
      onSubmit={() => remove.mutate({ params: { key } })}
    >
      <p>{items > 0 ? `Its ${counted(items, "item")} will go to review.` : "It holds no items."}</p>
    </FormDialog>
  );
}
