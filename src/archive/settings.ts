import type { Collection } from "../collection/collection.ts";
import { readSetting, writeSetting } from "../collection/settings.ts";
import type { Db } from "../collection/store/dialect.ts";

/** What an admin decides about the archive. */
export interface ArchiveSettings {
  /** Shown to customers, and across previews. */
  readonly name: string;
  /** Who grants the licences, as a receipt names them: name, address, tax number. */
  readonly seller: string;
  readonly paymentInstructions: string;
  /** The catalogue's other columns that customers see, search and filter by. */
  readonly publicFields: string[];
  /** Uses the multilingual encoder even where the items are in English. */
  readonly acrossLanguages: boolean;
}

const DEFAULTS: ArchiveSettings = {
  name: "Shelfmark",
  seller: "",
  paymentInstructions: "",
  publicFields: [],
  acrossLanguages: false,
};

export function parseSettings(stored: string | null | undefined): ArchiveSettings {
  return { ...DEFAULTS, ...JSON.parse(stored ?? "{}") };
}

export async function readArchiveSettings(db: Db): Promise<ArchiveSettings> {
  return { ...DEFAULTS, ...(await readSetting<Partial<ArchiveSettings>>(db, "archive")) };
}

export function changeArchiveSettings(collection: Collection, changes: Partial<ArchiveSettings>): Promise<void> {
  return collection.write(async ({ tx }) => {
    const before = await readArchiveSettings(tx);
    await writeSetting(tx, "archive", { ...before, ...changes });
    if (changes.publicFields?.some((field) => !before.publicFields.includes(field))) {
      // A new facet needs its value from every item.
      await tx.updateTable("searchBlocks").set({ upTo: -1 }).execute();
      await tx.updateTable("searchState").set({ indexedUpTo: -1 }).execute();
    }
  });
}
