import { type CSSProperties, type ReactNode, useRef } from "react";
import type { CategoryReference, Item } from "../../api/routes.ts";
import { CategoryPath } from "../../ui/category-path.tsx";
import { CategoryPicker } from "../../ui/category-picker.tsx";
import { useShortcuts } from "../../ui/shortcuts.ts";
import { useCategories } from "../parts/categories.ts";
import { percent } from "../parts/format.ts";

export interface Choice extends CategoryReference {
  confidence?: number;
  /** Shown in place of the confidence. */
  note?: string;
}

const MOST = 5;

/** The item's own category first, then the model's other candidates. */
export function candidatesOf({ category, confidence, candidates }: Item): Choice[] {
  const own = category ? [{ ...category, confidence }] : [];
  return [...own, ...candidates.filter(({ key }) => key !== category?.key)].slice(0, MOST);
}

interface ChoicesProps {
  itemKey: number;
  choices: readonly Choice[];
  onChoose: (category: CategoryReference) => void;
}

export function Choices({ itemKey, choices, onChoose }: ChoicesProps): ReactNode {
  const search = useRef<HTMLInputElement>(null);
  useShortcuts({
    ...Object.fromEntries(choices.map((choice, at) => [at + 1, () => onChoose(choice)])),
    Enter: choices[0] && (() => onChoose(choices[0])),
    "/": () => search.current?.focus(),
  });
  return (
    <>
      {/* Keyed, so that a clicked button does not keep the focus and take Enter for the next item. */}
      <ol key={itemKey} className="candidates" aria-label="Candidates">
        {choices.map((choice, at) => (
          <li key={choice.key}>
            <button
              type="button"
              aria-keyshortcuts={String(at + 1)}
              style={{ "--confidence": `${(choice.confidence ?? 0) * 100}%` } as CSSProperties}
              // The second half of a double click would land on the next item.
              onClick={(event) => event.detail < 2 && onChoose(choice)}
            >
              <kbd>{at + 1}</kbd>
              <CategoryPath path={choice.path} stacked />
              <span className="soft small number">{choice.note ?? percent(choice.confidence ?? 0)}</span>
            </button>
          </li>
        ))}
      </ol>
      <CategoryPicker
        label="Search all categories"
        hideLabel
        placeholder={choices.length > 0 ? "Another category…" : "Search categories…"}
        shortcut="/"
        categories={useCategories()}
        inputRef={search}
        onPick={(category) => {
          search.current?.blur();
          onChoose(category);
        }}
      />
    </>
  );
}
