import { resolve, sep } from "node:path";
import { FACTS, type Fact } from "../catalog/item.ts";
import type { CatalogueItem } from "./catalogue.ts";
import { htmlToText } from "./html-text.ts";
import type { Cells } from "./layouts/layout.ts";
import { fieldCell } from "./layouts/levels.ts";
import { listAsText } from "./layouts/paths.ts";
import { MISSING } from "./missing.ts";
import type { ReadPlan } from "./read-plan.ts";

const PLAIN_PATH = /^(?:[^./\\][^/\\]*\/){0,9}[^./\\][^/\\]*$/;

/** Makes an item of a product's rows, the main one first. */
export type ItemMaker = (rows: readonly Cells[], row: number, positions?: readonly number[]) => CatalogueItem;

export function itemMaker(plan: ReadPlan, pictureFolder: string): ItemMaker {
  const { id, title, description, image } = plan.roles;
  const { readLabels } = plan;
  const readFacts = factReader(plan);
  return (rows, row, positions) => {
    const picture = image && firstPicture(firstFilled(rows, image));
    const body = description && firstFilled(rows, description);
    return {
      id: (id && firstFilled(rows, id)) || `row ${row}`,
      title: title ? htmlToText(firstFilled(rows, title)) : "",
      description: body ? htmlToText(plan.escapedLineBreaks ? body.replaceAll("\\n", " ") : body) : undefined,
      facts: readFacts?.(rows),
      picture: picture ? locatePicture(picture, pictureFolder, plan.rootedPictures) : undefined,
      labels: readLabels?.(rows, row),
      row,
      rows,
      positions,
    };
  };
}

export function firstFilled(rows: readonly Cells[], columns: readonly number[]): string {
  for (let r = 0; r < rows.length; r++) {
    for (let c = 0; c < columns.length; c++) {
      const cell = rows[r][columns[c]].trim();
      if (cell !== "") return cell;
    }
  }
  return "";
}

/** File names and URLs hold commas too, so a list is cut only after an extension or before another URL. */
export function firstPicture(list: string): string {
  const cell = listAsText(list);
  if (!/[,;|\n]/.test(cell)) return MISSING.test(cell) ? "" : cell;
  const end = cell.search(/(?<=\.(jpe?g|png|webp|avif|gif|tiff?|heic) ?)[,;|\n]|[,;|\n]\s?https?:\/\//i);
  return end < 0 ? cell : cell.slice(0, end).trim();
}

function locatePicture(picture: string, folder: string, rooted = false): string {
  if (/^https?:\/\//i.test(picture)) return picture;
  if (picture.startsWith("//")) return `https:${picture}`;
  if (rooted && picture.startsWith("/")) return locatePicture(picture.slice(1), folder);
  // `resolve` is slow, and most paths need none of its work.
  if (sep === "/" && folder !== "/" && PLAIN_PATH.test(picture)) return `${folder}/${picture}`;
  const path = picture.replaceAll("\\", "/");
  return resolve(folder, path);
}

function factReader({ roles, text }: ReadPlan): ((rows: readonly Cells[]) => CatalogueItem["facts"]) | undefined {
  const single = FACTS.filter((fact) => fact !== "place").flatMap((fact) => {
    const columns = fact === "merchantCategory" && text ? [text.index] : roles[fact];
    return columns ? [{ fact, columns }] : [];
  });
  const places = [roles.place, roles.city, roles.state, roles.country].filter((columns) => columns !== undefined);
  if (single.length === 0 && places.length === 0) return undefined;
  return (rows) => {
    const facts: Partial<Record<Fact, string>> = {};
    for (const { fact, columns } of single) {
      const value = firstFilled(rows, columns);
      if (value) facts[fact] = listAsText(value);
    }
    const path = text?.levels && rows.map((cells) => fieldCell(text, cells)).find(Boolean);
    if (path) facts.merchantCategory = path;
    if (places.length > 0) {
      const place = places
        .map((columns) => firstFilled(rows, columns))
        .filter(Boolean)
        .join(", ");
      if (place) facts.place = place;
    }
    return facts;
  };
}

/** False for an item that is named after its row, because its file gives it no id. */
export function hasOwnId({ id }: { readonly id: string }): boolean {
  return !/^row \d+$/.test(id);
}
