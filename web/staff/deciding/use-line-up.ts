import { useEffect, useEffectEvent, useState } from "react";
import type { CategoryReference, Item } from "../../api/routes.ts";
import { toast } from "../../ui/toasts.tsx";
import { bringBack, decideFirst, emptyLineUp, type LineUp, replenish, skipFirst } from "./line-up.ts";
import { save, takeBack } from "./outbox.ts";

export interface Made<Entry> {
  readonly item: Entry;
  readonly category: CategoryReference;
  readonly saved: Promise<number[]>;
}

export interface Desk<Entry extends Item> extends LineUp<Entry> {
  readonly last: Made<Entry> | undefined;
  decide(category: CategoryReference): void;
  skip(): void;
  undo(): void;
  unskip(): void;
}

/**
 * Works through `items`, the server's latest list. No action waits for the network.
 * `onStored` is called when the server has caught up with one, which is the time to ask for a new list.
 */
export function useLineUp<Entry extends Item>(
  items: readonly Entry[] | undefined,
  onStored: (desk: LineUp<Entry>) => unknown,
): Desk<Entry> {
  const [lineUp, setLineUp] = useState(emptyLineUp<Entry>);
  const [taken, setTaken] = useState<readonly Entry[]>();
  const [made, setMade] = useState<readonly Made<Entry>[]>([]);
  const [stored, setStored] = useState(0);
  if (items && items !== taken) {
    setTaken(items);
    setLineUp(replenish(lineUp, items));
  }
  const report = useEffectEvent(() => onStored(lineUp));
  useEffect(() => {
    if (stored > 0) report();
  }, [stored]);

  const noteStored = (): void => setStored((times) => times + 1);
  const [item] = lineUp.waiting;
  const last = made.at(-1);
  return {
    ...lineUp,
    last,
    decide(category) {
      if (!item) return;
      const saved = save([{ item, category }]);
      saved.then(noteStored);
      setMade([...made, { item, category, saved }]);
      setLineUp(decideFirst(lineUp));
    },
    skip() {
      if (!item) return;
      setLineUp(skipFirst(lineUp));
      noteStored();
    },
    undo() {
      if (!last) return;
      takeBack([last.item], last.saved).then(noteStored, toast);
      setMade(made.slice(0, -1));
      setLineUp(bringBack(lineUp, [last.item]));
    },
    unskip: () => setLineUp(bringBack(lineUp, lineUp.skipped)),
  };
}
