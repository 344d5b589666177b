import { itemText } from "../../catalog/item.ts";
import type { Catalogue } from "../../formats/catalogue.ts";
import { UPLOADED } from "../items.ts";
import { type Label, labelled, NO_GUESS } from "../review/standing.ts";
import type { ItemRow } from "../store/tables.ts";
import type { Content } from "./arrivals.ts";

export interface Revision {
  readonly content: Content;
  readonly textChanged: boolean;
  readonly pictureChanged: boolean;
  /** Set when its standing changes. */
  readonly label?: Label;
  /** The file's new label, when a person's choice overrules it. */
  readonly overruled?: Label;
}

/** What a stored item becomes. A file that lacks a column, such as a shop's category update, leaves that field alone. */
export function revise(
  stored: ItemRow,
  arrived: Content,
  labels: readonly number[],
  columns: Catalogue["columns"],
): Revision {
  const facts = { ...JSON.parse(stored.facts ?? "{}") };
  for (const role of Object.keys(columns)) delete facts[role];
  const allFacts = JSON.stringify({
    ...JSON.parse(arrived.facts ?? "{}"),
    ...facts,
    ...JSON.parse(arrived.facts ?? "{}"),
  });
  const samePicture =
    !columns.image ||
    (arrived.pictureHash && stored.pictureHash
      ? arrived.pictureHash === stored.pictureHash
      : arrived.picture === stored.picture ||
        (!arrived.pictureHash &&
          stored.picture?.startsWith(UPLOADED) === true &&
          stored.picture.endsWith(`/${arrived.picture}`)));
  const { picture, pictureHash, pictureStamp } = samePicture && !arrived.pictureHash ? stored : arrived;
  const content: Content = {
    ...arrived,
    sku: columns.sku ? arrived.sku : stored.sku,
    title: columns.title ? arrived.title : stored.title,
    description: columns.description ? arrived.description : stored.description,
    facts: allFacts === "{}" ? null : allFacts,
    picture,
    pictureHash,
    pictureStamp,
    labels: arrived.labels ?? (columns.category ? null : stored.labels),
  };
  const textChanged = readText(content) !== readText(stored);
  const revision = { content, textChanged, pictureChanged: !samePicture };

  if (labels.length > 0 && content.labels !== stored.labels) {
    const label = labelled(labels, "import");
    const agrees =
      stored.status === "kept" &&
      label.categoryKey === stored.categoryKey &&
      label.otherCategories === stored.otherCategories;
    if (agrees) return revision;
    return stored.origin === "person" ? { ...revision, overruled: label } : { ...revision, label };
  }
  const stale = (textChanged || !samePicture) && stored.status !== "kept";
  return stale ? { ...revision, label: { ...NO_GUESS, held: stored.held } } : revision;
}

function readText({ title, description, facts }: Content): string {
  return itemText({ id: "", title, description: description ?? undefined, facts: JSON.parse(facts ?? "{}") });
}
