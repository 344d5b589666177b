import { useRef } from "react";
import { refresh } from "../../api/hooks.ts";
import type { CategoryReference, Item } from "../../api/routes.ts";
import { leafName } from "../../ui/category-path.tsx";
import { useShortcuts } from "../../ui/shortcuts.ts";
import { toast } from "../../ui/toasts.tsx";
import { takeBack } from "../deciding/outbox.ts";
import { counted } from "../parts/format.ts";

export interface SavedGroup {
  items: readonly Item[];
  category: CategoryReference;
  historyKeys: number[];
  /** Where the grid was. */
  place: { status: string; category: number; cursor: number | undefined };
}

/** Gives the function that announces a saved group, which U or the toast's button then takes back. */
export function useGroupUndo(returnTo: (place: SavedGroup["place"]) => void): (group: SavedGroup) => void {
  const saved = useRef<SavedGroup[]>([]);
  function undo(group: SavedGroup | undefined): void {
    if (!group || !saved.current.includes(group)) return;
    saved.current = saved.current.filter((other) => other !== group);
    takeBack(group.items, Promise.resolve(group.historyKeys)).then(async () => {
      await refresh("GET /api/review/groups", "GET /api/items");
      if (location.pathname.endsWith("/groups")) returnTo(group.place);
      toast(`Took back ${counted(group.historyKeys.length, "item")}.`);
    }, toast);
  }
  const undoLast = (): void => undo(saved.current.at(-1));
  useShortcuts({ u: undoLast, "Mod+z": undoLast });
  return (group) => {
    saved.current.push(group);
    const message = `${counted(group.historyKeys.length, "item")} kept in ${leafName(group.category.path)}.`;
    toast(message, { label: "Undo", run: () => undo(group) });
  };
}
