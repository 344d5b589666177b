import { readFileSync } from "node:fs";
import Papa from "papaparse";
import { expect, test } from "vitest";
import { packageFile } from "../io/package-file.ts";
import { detectLanguage } from "./language.ts";

const SHOP = Papa.parse(readFileSync(packageFile("example/catalogue.csv"), "utf8"), {
  header: true,
  skipEmptyLines: true,
}).data.map(({ title }) => title);
const TITLES = {
  en: "Bosch WAN28281GB washing machine 8kg|Miele G7100 dishwasher|De'Longhi Magnifica ECAM22.110|Le Creuset casserole 24cm|Nike Air Zoom running shoes|Siemens iQ300 fridge freezer|Xiaomi Redmi 13C 128GB black|Makita DHP482Z cordless drill",
  de: "Bosch Waschmaschine WAN28120 7kg|Miele Geschirrspüler G7100|Herren Laufschuhe Nike Air schwarz|Damen Winterjacke mit Kapuze|Samsung Kühlschrank RB34|Edelstahl Kochtopf Set|Gartenschlauch Gardena 25m",
  es: "Lavadora Bosch WAN28 8 kg|Zapatillas de correr Nike para hombre|Frigorífico Samsung RB34 con congelador|Cafetera Philips blanca|Aceite de oliva virgen extra|Leche entera sin lactosa|Manguera de jardín Gardena|Sartén de acero inoxidable|Queso curado de oveja|Chaqueta de mujer con capucha|Lámpara de mesa con pantalla|Juego de sábanas de algodón|Taza de cerámica azul|Silla plegable para terraza|Reloj de pared redondo|Cojín cuadrado con funda|Vela aromática de vainilla|Cuchillo de cocina Arcos|Toallas de baño suaves|Alfombra de lana gris",
  fr: "Lave-linge Bosch WAN28|Chaussures de course Nike homme|Veste femme hiver|Réfrigérateur Samsung RB34|Cafetière Philips blanche|Perceuse sans fil Makita",
  ru: "Стиральная машина Bosch WAN28|Холодильник Samsung RB34|Кроссовки Nike мужские",
  ar: "غسالة ملابس Bosch|ثلاجة Samsung RB34",
};

test.each(Object.entries(TITLES))("terse titles in %s are told apart from their brands", async (language, titles) => {
  expect(await detectLanguage(titles.split("|"))).toBe(language);
});

test("codes, a word or two, and nothing at all count as English", async () => {
  for (const texts of [[], ["", "???"], ["WF-M5799DWF", "10µF 25V"], ["Cameras", "Laptops"], SHOP]) {
    expect(await detectLanguage(texts)).toBe("en");
  }
});

test("a mix is named by its other language, but a stray title is not a mix", async () => {
  const spanish = TITLES.es.split("|");
  expect(await detectLanguage([...SHOP.slice(0, 80), ...spanish])).toBe("es");
  expect(await detectLanguage([...SHOP.slice(0, 20), "洗衣机 8公斤"])).not.toBe("en");
  expect(await detectLanguage([...SHOP.slice(0, 300), spanish[1], "洗衣机 8公斤"])).toBe("en");
});
