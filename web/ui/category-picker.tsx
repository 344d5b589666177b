import { useCombobox } from "downshift";
import { Search } from "lucide-react";
import { type ReactNode, type Ref, useMemo, useState } from "react";
import { CategoryPath } from "./category-path.tsx";
import { type Searchable, searchCategories } from "./category-search.ts";
import { useTexts } from "./texts.ts";
import "./category-picker.css";

const SHOWN = 40;

interface CategoryPickerProps<Category> {
  label: string;
  hideLabel?: boolean;
  placeholder?: string;
  /** The key that the page has bound to focus it. */
  shortcut?: string;
  /** Keep the same array between renders: its search index is built once. */
  categories: readonly Category[];
  onPick: (category: Category) => void;
  inputRef?: Ref<HTMLInputElement>;
}

/** A type-ahead over a whole taxonomy. Enter picks the best match, and the field empties for the next search. */
export function CategoryPicker<Category extends Searchable>(props: CategoryPickerProps<Category>): ReactNode {
  const { label, hideLabel, placeholder, shortcut, categories, onPick, inputRef } = props;
  const texts = useTexts();
  const [query, setQuery] = useState("");
  const matches = useMemo(() => searchCategories(categories, query), [categories, query]);
  const items = matches.slice(0, SHOWN);
  const pick = (category: Category): void => {
    setQuery("");
    onPick(category);
  };
  const box = useCombobox<Category>({
    items,
    inputValue: query,
    selectedItem: null,
    defaultHighlightedIndex: 0,
    itemToString: () => "",
    // Leaving the field must not pick whatever happened to be highlighted.
    stateReducer: (_, { type, changes }) =>
      type === useCombobox.stateChangeTypes.InputBlur ? { ...changes, selectedItem: null } : changes,
    onSelectedItemChange: ({ selectedItem }) => selectedItem && pick(selectedItem),
  });
  const input = box.getInputProps({
    ref: inputRef,
    placeholder,
    onChange: (event) => setQuery(event.currentTarget.value),
    onBlur: () => setQuery(""),
    onKeyDown: (event) => {
      const highlighted = box.isOpen && !event.nativeEvent.isComposing ? items[box.highlightedIndex] : undefined;
      // Downshift reports a pick only after a render, by when a quick typist's next key has met the old page.
      if (event.key === "Enter" && highlighted) {
        event.preventDefault();
        Object.assign(event.nativeEvent, { preventDownshiftDefault: true });
        box.closeMenu();
        pick(highlighted);
      }
      if (event.key !== "Escape") return;
      setQuery("");
      if (!event.currentTarget.closest("dialog")) event.currentTarget.blur();
    },
  });
  return (
    <div className="field category-picker">
      {/* biome-ignore lint/a11y/noLabelWithoutControl: getLabelProps supplies htmlFor */}
      <label {...box.getLabelProps()} className={hideLabel ? "visually-hidden" : undefined}>
        {label}
      </label>
      <div className="search-box">
        <Search />
        <input {...input} />
        {shortcut && <kbd className="wide-only">{shortcut}</kbd>}
      </div>
      <div className="category-menu" hidden={!box.isOpen}>
        <ul {...box.getMenuProps()} className="category-options" hidden={items.length === 0}>
          {box.isOpen &&
            items.map((item, index) => (
              // biome-ignore lint/suspicious/noArrayIndexKey: two categories can share a path, and a line holds no state
              <li key={index} {...box.getItemProps({ item, index })} data-active={index === box.highlightedIndex}>
                <CategoryPath path={item.path} stacked />
              </li>
            ))}
        </ul>
        {items.length === 0 && <p role="status">{texts.noCategory}</p>}
        {matches.length > SHOWN && <p>{texts.moreCategories}</p>}
      </div>
    </div>
  );
}
