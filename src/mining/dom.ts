import type { AnyNode, Element } from "domhandler";

const INLINE = /^(a|abbr|b|bdi|cite|code|em|font|i|mark|q|s|small|span|strong|sub|sup|time|u|wbr)$/;

export function isElement(node: AnyNode | null): node is Element {
  return node?.type === "tag";
}

export function isHeading({ name }: Element): boolean {
  return /^h[1-6]$/.test(name);
}

/** An element's class and id, which are all that most sites say about what it is for. */
export function hints({ attribs }: Element): string {
  return `${attribs.class ?? ""} ${attribs.id ?? ""} ${attribs["aria-label"] ?? ""}`.toLowerCase();
}

/** The elements around a node, the nearest first. */
export function ancestors(node: AnyNode): Element[] {
  const found: Element[] = [];
  for (let parent = node.parent; isElement(parent); parent = parent.parent) found.push(parent);
  return found;
}

/** The text of these nodes, one string for each paragraph, line or cell. */
export function textBlocks(nodes: readonly AnyNode[], skip?: ReadonlySet<AnyNode>): string[] {
  const blocks = [""];
  const visit = (node: AnyNode): void => {
    if (skip?.has(node)) blocks.push("");
    else if (node.type === "text") blocks[blocks.length - 1] += node.data;
    else if (isElement(node)) {
      // A span with a class is how cards set off a price or a badge.
      const breaks = !INLINE.test(node.name) || (node.name === "span" && node.attribs.class !== undefined);
      if (breaks) blocks.push("");
      for (const child of node.children) visit(child);
      if (breaks) blocks.push("");
    }
  };
  for (const node of nodes) visit(node);
  return blocks.map((block) => block.replace(/\s+/g, " ").trim()).filter(Boolean);
}

export function textOf(node: AnyNode): string {
  return textBlocks([node]).join(" ");
}

/** Every element under these nodes in page order, or nothing if they nest deeper than `limit`. */
export function allElements(nodes: readonly AnyNode[], limit: number): Element[] | undefined {
  const found: Element[] = [];
  const visit = (children: readonly AnyNode[], depth: number): boolean =>
    depth <= limit &&
    children.every((node) => !("attribs" in node) || (found.push(node) > 0 && visit(node.children, depth + 1)));
  return visit(nodes, 0) ? found : undefined;
}
