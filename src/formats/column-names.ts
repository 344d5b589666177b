import type { ColumnRole } from "./catalogue.ts";

/** Equal for names that differ only in case, accents, spacing or punctuation. */
export function columnKey(name: string): string {
  return name
    .normalize("NFKD")
    .toLowerCase()
    .replace(/[^\p{L}\p{N}]/gu, "");
}

export function findColumn(header: readonly string[], ...names: readonly string[]): number {
  const keys = header.map(columnKey);
  for (const name of names) {
    const index = header.includes(name) ? header.indexOf(name) : keys.indexOf(columnKey(name) || name);
    if (index >= 0) return index;
  }
  return -1;
}

export type NamedColumn = ColumnRole | "city" | "state" | "country" | "parent";

/** For each role, groups of names, the surest group first. Names in one group are equally good. */
const NAMES: Readonly<Record<NamedColumn, readonly string[]>> = {
  id: [
    "id",
    "product id, item id, offer id, photo id, image id, asset id, identifier, identificador, identifiant",
    "sku, product sku, item number, article number, artikelnummer, referencia, référence, reference, código, codice, " +
      "product code, seller sku, internal reference, артикул",
    "handle, asin, gtin, ean, upc",
  ],
  title: [
    "title, product title, item title, offer title, product name, item name, título, titre, titel, titolo, tytuł, " +
      "nombre del producto, nom du produit, produktname, artikelname, nome do produto, nome prodotto, заголовок, " +
      "标题, 商品名称, 商品名, タイトル, 제목, 상품명, العنوان",
    "headline, titular",
    "name, nombre, nom, nome, naam, nazwa, namn, navn, bezeichnung, désignation, название, наименование, 名称, الاسم",
    "product, producto, produit, produkt, produto, prodotto, article, artículo, artikel, item, offer",
    "caption, pie de foto, légende, bildunterschrift, legenda, didascalia, text, texto, texte",
  ],
  description: [
    "description, product description, item description, descripción, beschreibung, descrição, descrizione, " +
      "beschrijving, omschrijving, opis, описание, 描述, 説明, 설명, الوصف",
    "long description, body html, body, caption, pie de foto, légende, bildunterschrift, legenda, didascalia",
    "short description, desc, summary, details, text",
  ],
  image: [
    "image, image url, image link, image path, image file, image src, main image, product image, imagen, imagem, " +
      "immagine, bild, afbeelding, url de imagen, изображение, 图片, 画像, 이미지, الصورة",
    "picture, picture url, photo, photo url, foto, zdjęcie, фото, img, img url",
    "images, image urls, imágenes, bilder, pictures, photos, image 1, image url 1, product image url, " +
      "product image url 1, image urls (x y z)",
    "file, file name, archivo, fichier, datei, thumbnail",
  ],
  category: [
    "category, categories, product category, category path, categoría, categorías, catégorie, catégories, kategorie, " +
      "kategorien, kategoria, kategori, категория, 类别, 分类, カテゴリ, カテゴリー, 카테고리, الفئة",
    "category name, category tree, product category tree, categories (x y z), warengruppe, rubrique",
    "label, class, topic",
  ],
  sku: ["sku, product sku", "variant sku"],
  brand: [
    "brand, brand name, marca, marque, marke, merk, marka, бренд, 品牌",
    "manufacturer, fabricante, hersteller, vendor",
  ],
  keywords: [
    "keywords, tags, tags (x y z), palabras clave, etiquetas, mots-clés, schlagwörter, stichwörter, palavras-chave, parole chiave",
  ],
  merchantCategory: ["merchant category, shop category, store category", "product type, tipo de producto"],
  creator: [
    "creator, photographer, fotógrafo, photographe, fotograf, creador",
    "author, artist, byline, autor, auteur, autore, urheber",
  ],
  date: ["date, date created, date taken, fecha, datum", "year, año, année, jahr, data"],
  place: ["place, location, lugar, ubicación, lieu, ort, luogo"],
  city: ["city, town, ciudad, ville, stadt, cidade, città"],
  state: ["state, province, region, provincia, bundesland"],
  country: ["country, país, pays, land, paese"],
  credit: ["credit, credit line, crédito, crédit"],
  copyright: ["copyright, copyright notice, rights, derechos"],
  usageTerms: ["usage terms, terms of use, rights usage terms, licence, license, licencia"],
  parent: ["parent sku, parent id, item group id"],
};

const GROUPS = new Map(
  Object.entries(NAMES).map(([role, groups]) => [
    role,
    groups.map((names) => new Set(names.split(",").map(columnKey))),
  ]),
);
const KNOWN = new Set([...GROUPS.values()].flat().flatMap((group) => [...group]));

export function isKnownColumn(name: string): boolean {
  return KNOWN.has(columnKey(name));
}

/** The columns whose names suit a role, in groups, the surest group first. */
export function columnsNamed(role: NamedColumn, header: readonly string[]): number[][] {
  const keys = header.map(columnKey);
  return (GROUPS.get(role) ?? [])
    .map((group) => keys.flatMap((key, index) => (group.has(key) ? [index] : [])))
    .filter((found) => found.length > 0);
}
