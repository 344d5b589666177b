import type { Collection } from "../../collection/collection.ts";
import type { Db } from "../../collection/store/dialect.ts";
import type { VectorSignal } from "../../collection/store/tables.ts";
import type { Context } from "../../methods/method.ts";
import { MULTILINGUAL } from "../../signals/encoder-specs.ts";
import type { EncoderSpec } from "../../signals/features.ts";
import { readArchiveSettings } from "../settings.ts";

/** The encoders whose vectors search compares. */
export interface SearchEncoders extends Partial<Record<VectorSignal, EncoderSpec>> {
  /** What the text encoder was chosen for. */
  readonly chosenFor?: { readonly items: number; readonly acrossLanguages: boolean };
}

const SAMPLE = 500;

export async function readEncoders(db: Db): Promise<SearchEncoders> {
  return JSON.parse((await db.selectFrom("searchState").select("encoders").executeTakeFirstOrThrow()).encoders);
}

/** The language of a collection is judged again whenever it has doubled, as its first items may not be typical. */
export function isChosen({ chosenFor }: SearchEncoders, items: number, acrossLanguages: boolean): boolean {
  return chosenFor?.acrossLanguages === acrossLanguages && items < 2 * chosenFor.items;
}

/** Nothing when no encoder can be had. */
export async function chooseEncoder(
  collection: Collection,
  { features }: Context,
  signal: VectorSignal,
  lastKey: number,
): Promise<EncoderSpec | undefined> {
  const { db } = collection;
  const known = await readEncoders(db);
  let chosen: SearchEncoders;
  if (signal === "picture") {
    chosen = { picture: await features.choosePictureEncoder() };
    // Being offline for a while is no reason to throw the better vectors away.
    if (known.picture && chosen.picture?.name === "gist") return known.picture;
  } else {
    const { acrossLanguages } = await readArchiveSettings(db);
    if (isChosen(known, lastKey, acrossLanguages)) return known.meaning;
    const keys = Array.from({ length: SAMPLE }, (_, at) => Math.ceil(((at + 1) * lastKey) / SAMPLE));
    const sample = await db.selectFrom("items").select("title").where("key", "in", keys).execute();
    const meaning = acrossLanguages
      ? MULTILINGUAL
      : await features.chooseTextEncoder(
          sample.map(({ title }) => title),
          [],
        );
    if (!meaning) return known.meaning;
    // If it cannot be had, the job fails here and says why, and the old encoder goes on serving.
    if (acrossLanguages) await features.texts(meaning, ["ready"]);
    chosen = { meaning, chosenFor: { items: lastKey, acrossLanguages } };
  }
  await collection.write(async ({ tx }) => {
    const encoders = JSON.stringify({ ...(await readEncoders(tx)), ...chosen });
    await tx.updateTable("searchState").set({ encoders }).execute();
  });
  return chosen[signal];
}
