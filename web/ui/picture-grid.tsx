import type { KeyboardEvent, ReactNode } from "react";
import "./picture-grid.css";

/** Moves focus by what is on screen, so Up and Down follow however many columns fit. */
function moveFocus(event: KeyboardEvent<HTMLUListElement>): void {
  const tiles = [...event.currentTarget.querySelectorAll<HTMLElement>(".tile")];
  const at = tiles.indexOf(event.target as HTMLElement);
  if (at < 0 || event.altKey || event.metaKey) return;
  const columns = getComputedStyle(event.currentTarget).gridTemplateColumns.split(" ").length;
  const step = { ArrowLeft: -1, ArrowRight: 1, ArrowUp: -columns, ArrowDown: columns }[event.key];
  const next = step && tiles[at + step];
  if (!next) return;
  event.preventDefault();
  next.focus();
}

interface PictureGridProps<Entry> {
  label: string;
  items: readonly Entry[];
  size?: "small" | "medium" | "large";
  /** A link or button with `className="tile"`, holding a `Picture` and then any text. Arrow keys move between them. */
  children: (item: Entry) => ReactNode;
}

export function PictureGrid<Entry extends { key: number } | { id: string | number }>(
  props: PictureGridProps<Entry>,
): ReactNode {
  const { label, items, size = "medium", children } = props;
  return (
    <ul className={`picture-grid ${size}-tiles`} aria-label={label} onKeyDown={moveFocus}>
      {items.map((item) => (
        <li key={"key" in item ? item.key : item.id}>{children(item)}</li>
      ))}
    </ul>
  );
}
