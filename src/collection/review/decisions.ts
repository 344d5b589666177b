import { readTree } from "../category-tree.ts";
import type { Collection, Write } from "../collection.ts";
import { ConflictError, found } from "../errors.ts";
import { learnFromLabels } from "../sorting/schedule.ts";
import { stampTaxonomy } from "../taxonomy/nodes.ts";
import { followed, historyRow, labelled, STANDING, type Standing } from "./standing.ts";

export interface Decision {
  readonly itemKey: number;
  /** The item's version when the person saw it. */
  readonly version: number;
  readonly categoryKey: number;
  readonly otherCategoryKeys?: readonly number[];
}

export interface Decided {
  readonly applied: { itemKey: number; historyKey: number; version: number }[];
  readonly conflicts: { itemKey: number; author: string; categoryKey: number | null; version: number }[];
}

interface Person {
  readonly key: number;
  readonly name: string;
}

/** A decision on an item that changed since it was shown is not applied: it is kept in the history, and reported. */
export function decide(collection: Collection, person: Person, decisions: readonly Decision[]): Promise<Decided> {
  const author = { origin: "person", author: person.name, userKey: person.key } as const;
  return collection.write(async (write) => {
    const { tx, revision } = write;
    const decided: Decided = { applied: [], conflicts: [] };
    for (const { itemKey, version, categoryKey, otherCategoryKeys = [] } of decisions) {
      const item = await readStanding(write, itemKey);
      const label = labelled(await assignable(write, [categoryKey, ...otherCategoryKeys]), "person");
      const agrees =
        item.status === "kept" &&
        item.categoryKey === label.categoryKey &&
        item.otherCategories === label.otherCategories;
      const applies = item.version === version || agrees;
      const after = { ...label, version: item.version + (applies ? 1 : 0) };
      const entry = historyRow(write, item, after, author, applies ? "applied" : "refused");
      const { key: historyKey } = await tx
        .insertInto("history")
        .values(entry)
        .returning("key")
        .executeTakeFirstOrThrow();
      if (applies) {
        // The guess stays frozen underneath, should the decision be undone.
        await tx
          .updateTable("items")
          .set({ ...after, auditKey: item.auditKey, revision })
          .where("key", "=", itemKey)
          .execute();
        decided.applied.push({ itemKey, historyKey, version: after.version });
      } else {
        const last = await tx
          .selectFrom("history")
          .select("author")
          .where("itemKey", "=", itemKey)
          .where("outcome", "!=", "refused")
          .orderBy("key", "desc")
          .executeTakeFirst();
        decided.conflicts.push({
          itemKey,
          author: last?.author ?? "an import",
          categoryKey: item.categoryKey,
          version: item.version,
        });
      }
    }
    await learnFromLabels(write);
    return decided;
  });
}

/** Gives the items what they had before these decisions, and returns their keys. */
export function undo(collection: Collection, person: Person, historyKeys: readonly number[]): Promise<number[]> {
  return collection.write(async (write) => {
    const { tx, revision } = write;
    const itemKeys: number[] = [];
    for (const key of historyKeys) {
      const own = tx.selectFrom("history").selectAll().where("key", "=", key).where("userKey", "=", person.key);
      const entry = found(await own.executeTakeFirst(), "decision of yours");
      const item = await readStanding(write, entry.itemKey);
      const later = await tx
        .selectFrom("history")
        .select("key")
        .where("itemKey", "=", item.key)
        .where("key", ">", key)
        .where("outcome", "=", "applied")
        .executeTakeFirst();
      if (entry.outcome !== "applied" || later)
        throw new ConflictError("The item has changed since that decision, so it cannot be undone. Decide it again.");
      const before = JSON.parse(entry.before) as Standing;
      const auditKey = before.status === "accepted" ? before.auditKey : item.auditKey;
      const restored = {
        ...followed({ ...before, auditKey }, await readTree(collection, tx)),
        version: item.version + 1,
        revision,
      };
      await tx.updateTable("items").set(restored).where("key", "=", item.key).execute();
      await tx.updateTable("history").set({ outcome: "undone" }).where("key", "=", key).execute();
      itemKeys.push(item.key);
    }
    return itemKeys;
  });
}

async function readStanding({ tx }: Write, key: number): Promise<Standing> {
  return found(await tx.selectFrom("items").select(STANDING).where("key", "=", key).executeTakeFirst(), "item");
}

/** Any node can be chosen. An ancestor becomes one of the model's categories when it first is. */
async function assignable(write: Write, keys: readonly number[]): Promise<number[]> {
  const tree = await readTree(write.collection, write.tx);
  const nodes = [...new Set(keys.map((key) => tree.follow(key) ?? tree.require(key)))];
  const ancestors = nodes.filter((node) => !node.assignable).map(({ key }) => key);
  if (ancestors.length > 0) {
    await write.tx.updateTable("categories").set({ assignable: 1 }).where("key", "in", ancestors).execute();
    await stampTaxonomy(write, tree);
  }
  return nodes.map(({ key }) => key);
}
