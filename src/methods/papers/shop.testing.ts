import { onTestFinished } from "vitest";
import { openRuntime } from "../../io/runtime.ts";
import { hashText } from "../../learn/folds.ts";

export const CATEGORIES = ["Batteries", "Cables", "Laptops", "Mice"];

// Laptops and batteries share every word, as in the paper's Figure 2. Merchants add words that no example has.
const WORDS = [
  ["acer", "travelmate"],
  ["usb", "cable"],
  ["acer", "travelmate"],
  ["optical", "mouse"],
];
const MERCHANT_WORDS = ["accu", "lead", "notebook", "clicker"];

/** `count` offers of each category. A picture's name says which category it shows. */
export function offers(prefix, count, { merchant = false } = {}) {
  return CATEGORIES.flatMap((name, category) =>
    Array.from({ length: count }, (_, at) => {
      const id = `${prefix}${category}x${at}`;
      const title = [...WORDS[category], id, ...(merchant ? [MERCHANT_WORDS[category]] : [])].join(" ");
      return { id, title, picture: `/${category}/${id}.jpg`, labels: [name] };
    }),
  );
}

export const unlabelled = (items) => items.map(({ labels: _, ...item }) => item);

/** Noise, with one column raised for the category. */
function vectors(keys, categoryOf, columns) {
  const values = keys.flatMap((key) =>
    Array.from({ length: columns }, (_, at) => hashText(`${at}${key}`) / 2 ** 32 + (at === categoryOf(key) ? 3 : 0)),
  );
  return { rows: keys.length, columns, values: Float32Array.from(values) };
}

/** A context with made-up vectors, which records the pictures that it is asked for. */
export function shopContext(threads = 2) {
  const runtime = openRuntime({ threads });
  onTestFinished(() => runtime.pool.close());
  const opened = [];
  const features = {
    chooseTextEncoder: async () => ({ name: "text encoder", revision: "1", precision: "float" }),
    choosePictureEncoder: async () => ({ name: "picture encoder", revision: "1", precision: "float" }),
    texts: async (_, texts) => vectors(texts, (text) => WORDS.findIndex(([word]) => text.includes(word)), 6),
    pictures: async (_, pictures) => {
      opened.push(...pictures);
      const problems = pictures.map((picture) => (picture.includes("broken") ? "not a picture" : undefined));
      return { ...vectors(pictures, (picture) => Number(picture[1]), 7), problems };
    },
  };
  return { runtime, features, opened };
}
