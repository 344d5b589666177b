import { findColumn } from "../column-names.ts";
import { htmlToText } from "../html-text.ts";
import { type Cells, categoryField, type Layout, present } from "./layout.ts";
import { parts } from "./paths.ts";

/** The exporter writes its headers in the shop's language. */
const NAMES = {
  type: ["Type", "Tipo", "Typ"],
  sku: ["SKU", "Artikelnummer", "UGS"],
  name: ["Name", "Nombre", "Nom", "Nome"],
  categories: ["Categories", "Categorías", "Kategorien", "Categorie"],
  parent: ["Parent", "Superior", "Übergeordnetes Produkt", "Genitore"],
  telling: [
    "Regular price",
    "Visibility in catalog",
    "Is featured?",
    "Precio normal",
    "Regulärer Preis",
    "Tarif régulier",
  ],
} as const;

/** Paths are parted by commas, and a comma in a name is written `\,`. WordPress stores `&` as `&amp;`. */
function splitWooCommerce(cell: string): string[] {
  return parts(cell, /(?<!\\),/).map((path) => htmlToText(path.replaceAll("\\,", ",")));
}

export function joinWooCommerce(paths: readonly string[]): string {
  return paths.map((path) => path.replaceAll(",", "\\,")).join(", ");
}

/** A product CSV. A variation names its parent by SKU or as `id:44`. */
export function wooCommerceLayout(header: readonly string[]): Layout | undefined {
  const [type, sku, name, categories, parent, telling] = Object.values(NAMES).map((names) =>
    findColumn(header, ...names),
  );
  const id = findColumn(header, "ID");
  const evidence = [type, categories, parent, telling].filter((index) => index >= 0).length;
  if (name < 0 || Math.max(id, sku) < 0 || evidence < 2 || Math.max(parent, telling) < 0) return undefined;
  if (categories < 0 && findColumn(header, "Category") >= 0) return undefined;
  const found = (...indexes: number[]): number[] => indexes.filter((index) => index >= 0);
  return {
    system: "woocommerce",
    roles: {
      id: found(id, sku),
      title: [name],
      description: present(header, "Description", "Descripción", "Beschreibung", "Descrizione", "Short description"),
      image: present(header, "Images", "Imágenes", "Bilder", "Immagine"),
      sku: found(sku),
      brand: present(header, "Brands", "Marcas", "Marken", "Marques"),
      keywords: present(header, "Tags", "Etiquetas", "Schlagwörter", "Étiquettes"),
    },
    categories: categoryField(categories, undefined, splitWooCommerce),
    escapedLineBreaks: true,
    variants: parent < 0 ? undefined : { columns: [parent, type, sku, id], key: parentOf, claims: namesOf },
  };
}

/** Old exports also give a parent to the members of a grouped product, which are products of their own. */
function parentOf([parent, type]: Cells): string {
  return parent !== "" && (type === "" || type === "variation" || /variation/i.test(type)) ? parent.trim() : "";
}

function namesOf(cells: Cells): string[] | undefined {
  const [, , sku, id] = cells;
  return parentOf(cells) ? undefined : [sku.trim(), id && `id:${id.trim()}`];
}
