/** How many items at the front keep their place when the server ranks again: the one on screen and the next. */
const SETTLED = 2;

interface Keyed {
  readonly key: number;
}

/** The items that wait for one person, in order. The first is on screen. */
export interface LineUp<Item extends Keyed> {
  readonly waiting: readonly Item[];
  /** Decided here. The server may still list them, as it has not yet heard of every decision. */
  readonly decided: ReadonlySet<number>;
  readonly skipped: readonly Item[];
}

export function emptyLineUp<Item extends Keyed>(): LineUp<Item> {
  return { waiting: [], decided: new Set(), skipped: [] };
}

/** Takes the server's latest order, but never changes what a person is looking at or is about to. */
export function replenish<Item extends Keyed>(lineUp: LineUp<Item>, fresh: readonly Item[]): LineUp<Item> {
  const settled = lineUp.waiting.slice(0, SETTLED);
  const known = new Set([...settled, ...lineUp.skipped].map(({ key }) => key));
  const others = fresh.filter(({ key }) => !known.has(key) && !lineUp.decided.has(key));
  return { ...lineUp, waiting: [...settled, ...others] };
}

export function decideFirst<Item extends Keyed>(lineUp: LineUp<Item>): LineUp<Item> {
  const [first, ...waiting] = lineUp.waiting;
  return { ...lineUp, waiting, decided: new Set(lineUp.decided).add(first.key) };
}

export function skipFirst<Item extends Keyed>(lineUp: LineUp<Item>): LineUp<Item> {
  const [first, ...waiting] = lineUp.waiting;
  return { ...lineUp, waiting, skipped: [...lineUp.skipped, first] };
}

/** Puts items back at the front, after an undo or to try the skipped ones again. */
export function bringBack<Item extends Keyed>(lineUp: LineUp<Item>, items: readonly Item[]): LineUp<Item> {
  const back = new Set(items.map(({ key }) => key));
  return {
    waiting: [...items, ...lineUp.waiting.filter(({ key }) => !back.has(key))],
    decided: new Set([...lineUp.decided].filter((key) => !back.has(key))),
    skipped: lineUp.skipped.filter(({ key }) => !back.has(key)),
  };
}
