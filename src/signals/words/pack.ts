import { type Item, itemText } from "../../catalog/item.ts";
import type { Kernel } from "../../io/kernel.ts";

/** The kernels read this many characters of a field, which is more than the 512 words that they use. */
const MAX_CHARACTERS = 8000;

function field(text: string): string {
  return text.length > MAX_CHARACTERS || text.includes("\0")
    ? text.slice(0, MAX_CHARACTERS).replaceAll("\0", " ")
    : text;
}

/** The texts of many items as one string, which crosses to a thread far faster than a list. */
export function packTexts(items: readonly Item[]): string {
  let packed = "";
  for (const item of items) {
    const { title, description, facts } = item;
    const rest = description || facts ? itemText({ id: item.id, title: "", description, facts }) : "";
    packed += title ? `${field(title)}\0${field(rest)}\0` : `${field(rest)}\0\0`;
  }
  return packed;
}

/** Copies packed and folded texts into a kernel's memory, and returns their address. */
export function placeTexts(kernel: Kernel<unknown>, folded: string): number {
  const address = kernel.reserve(folded.length * 2);
  Buffer.from(kernel.view(Uint8Array, 0, 0).buffer, address, folded.length * 2).write(folded, "utf16le");
  return address;
}
