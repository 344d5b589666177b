import { setImmediate as breathe } from "node:timers/promises";
import type { Postings } from "../index/postings.ts";
import type { SearchIndex } from "../index/search-index.ts";
import { Cursor } from "./cursor.ts";
import { lookUp } from "./lookup.ts";
import { withView } from "./view.ts";

// A rarer word is read in under a millisecond.
const LEAST_USES = 300;
const MOST_WORDS = 1000;

const warmed = new WeakSet<Postings>();

/** Reads the lists of the commonest words before a customer asks: a lookup takes as long as its list. */
export async function warmCommonWords(index: SearchIndex, signal: AbortSignal): Promise<void> {
  const { postings, vocabulary } = index;
  if (warmed.has(postings)) return;
  await withView(index, "customer", async (view) => {
    for (const word of view.keys.length > 0 ? vocabulary.usedAtLeast(LEAST_USES, MOST_WORDS) : []) {
      if (signal.aborted || index.postings !== postings) return;
      await lookUp(view, { words: [word], exact: false, excluded: false }, new Cursor());
      await breathe();
    }
    if (view.keys.length > 0) warmed.add(postings);
  });
}
