import type { Catalogue } from "../formats/catalogue.ts";
import { levelColumns } from "../formats/layouts/levels.ts";
import { ownColumns, type SortedSource } from "../formats/sorted.ts";
import type { Sources } from "./items.ts";
import type { Row } from "./store/tables.ts";

/** The column by which an export tells several sources apart. */
export const SOURCE_COLUMN = "shelfmark_source";

export interface ExportLayout {
  readonly source: SortedSource;
  /** For each import, puts an item's rows under the common header. `unlabelled` empties the cells of their label. */
  readonly lines: ReadonlyMap<number, (rows: readonly string[][], unlabelled: boolean) => string[][]>;
}

/** All the columns of these imports. Several sources share one for each role, such as the title, whatever they call it. */
export function exportLayout(imports: readonly Row<"imports">[], sources: Sources): ExportLayout {
  const mixed = new Set(imports.map(({ sourceKey }) => sourceKey)).size > 1;
  const names: string[] = [];
  const byRole = new Map<string, number>();
  const plain = new Set<number>();
  const parts = imports.map((record) => {
    const header: string[] = JSON.parse(record.header);
    const columns: Catalogue["columns"] = JSON.parse(record.columns);
    const json: string[] = JSON.parse(record.jsonColumns);
    const label = header.indexOf(columns.category ?? "");
    const levels = levelColumns(header);
    const labelCells = !columns.category ? [] : levels.includes(label) ? levels : [label];
    const roles = new Map(
      Object.entries(mixed ? columns : {}).flatMap(([role, name]) =>
        levels.includes(header.indexOf(name)) ? [] : [[header.indexOf(name), role] as const],
      ),
    );
    const same = (a: string, b: string): boolean => (mixed ? a.toLowerCase() === b.toLowerCase() : a === b);
    // By slot of the common header. Roles go first, so that a namesake does not take their slot.
    const places: number[] = [];
    const own = ownColumns(header);
    for (const place of own) {
      const slot = byRole.get(roles.get(place) ?? "");
      if (slot !== undefined) places[slot] ??= place;
    }
    for (const place of own.filter((place) => !places.includes(place))) {
      const known = names.findIndex((name, slot) => places[slot] === undefined && same(name, header[place]));
      const slot = known < 0 ? names.push(header[place]) - 1 : known;
      places[slot] = place;
      const role = roles.get(place);
      if (role && !byRole.has(role)) byRole.set(role, slot);
    }
    places.forEach((place, slot) => {
      if (!json.includes(header[place])) plain.add(slot);
    });
    return { record, places, labelCells };
  });

  const newest = imports[imports.length - 1];
  return {
    source: {
      name: newest.file,
      header: mixed ? [...names, SOURCE_COLUMN] : names,
      format: (imports.find(({ format }) => format !== "photos") ?? newest).format,
      columns: JSON.parse(newest.columns),
      jsonColumns: names.filter((_, slot) => !plain.has(slot)),
    },
    lines: new Map(
      parts.map(({ record, places, labelCells }) => {
        const all = names.map((_, slot) => places[slot] ?? -1);
        const withoutLabel = all.map((place) => (labelCells.includes(place) ? -1 : place));
        const tail = mixed ? [sources.get(record.sourceKey)?.name ?? ""] : [];
        return [
          record.key,
          (rows, unlabelled) =>
            rows.map((cells) => (unlabelled ? withoutLabel : all).map((place) => cells[place] ?? "").concat(tail)),
        ];
      }),
    ),
  };
}
