import { useVirtualizer } from "@tanstack/react-virtual";
import { ChevronRight } from "lucide-react";
import { type KeyboardEvent, type ReactNode, useEffect, useLayoutEffect, useMemo, useRef, useState } from "react";
import type { Category } from "../../api/routes.ts";
import { count } from "../parts/format.ts";
import { itemsIn, type Outline } from "./outline.ts";
import "./tree.css";

const LINE_HEIGHT = 32;

interface TreeProps {
  outline: Outline<Category>;
  selected: number | undefined;
  onSelect: (key: number) => void;
}

/** Draws only the lines in view, so that a flat list of 10,000 categories scrolls as well as a small tree. */
export function Tree({ outline, selected, onSelect }: TreeProps): ReactNode {
  const box = useRef<HTMLDivElement>(null);
  const [opened, setOpened] = useState<ReadonlySet<number>>(new Set());
  const lines = useMemo(() => outline.lines(opened), [outline, opened]);
  const at = lines.findIndex(({ category }) => category.key === selected);
  const view = useVirtualizer({
    count: lines.length,
    getScrollElement: () => box.current,
    estimateSize: () => LINE_HEIGHT,
    overscan: 10,
    scrollPaddingStart: 2 * LINE_HEIGHT,
    scrollPaddingEnd: 2 * LINE_HEIGHT,
  });

  useLayoutEffect(() => {
    if (selected !== undefined) setOpened((before) => new Set([...before, ...outline.ancestors(selected)]));
  }, [outline, selected]);
  useEffect(() => {
    if (at >= 0) view.scrollToIndex(at);
  }, [view, at]);

  function toggle(key: number): void {
    const next = new Set(opened);
    if (!next.delete(key)) next.add(key);
    setOpened(next);
  }

  function onKeyDown(event: KeyboardEvent): void {
    const line = lines[at];
    const go = (index: number): void => lines[index] && onSelect(lines[index].category.key);
    const up = (): unknown => line?.category.parentKey && onSelect(line.category.parentKey);
    const action = {
      ArrowDown: () => go(at + 1),
      ArrowUp: () => go(at - 1),
      Home: () => go(0),
      End: () => go(lines.length - 1),
      ArrowRight: () => (line?.open === false ? toggle(line.category.key) : line?.open && go(at + 1)),
      ArrowLeft: () => (line?.open ? toggle(line.category.key) : up()),
    }[event.key];
    if (!action || event.altKey) return;
    event.preventDefault();
    action();
  }

  const shown = view.getVirtualItems();
  return (
    <div
      ref={box}
      className="tree"
      role="tree"
      aria-label="Categories"
      aria-activedescendant={shown.some(({ index }) => index === at) ? `category-${selected}` : undefined}
      tabIndex={0}
      onKeyDown={onKeyDown}
    >
      <div style={{ height: view.getTotalSize() }}>
        {shown.map(({ index, start }) => {
          const { category, level, position, siblings, open } = lines[index];
          return (
            // biome-ignore lint/a11y/useKeyWithClickEvents lint/a11y/useFocusableInteractive: the tree holds the focus and takes the keys
            <div
              key={category.key}
              id={`category-${category.key}`}
              role="treeitem"
              aria-level={level}
              aria-posinset={position}
              aria-setsize={siblings}
              aria-expanded={open}
              aria-selected={index === at}
              style={{ top: start, height: LINE_HEIGHT, paddingInlineStart: `${level - 0.6}rem` }}
              onClick={() => {
                onSelect(category.key);
                if (open === false || (open && index === at)) toggle(category.key);
              }}
            >
              <ChevronRight />
              <span className="tree-name">{category.name}</span>
              <span className="soft small number">{count(itemsIn(outline.branch(category)))}</span>
            </div>
          );
        })}
      </div>
    </div>
  );
}
