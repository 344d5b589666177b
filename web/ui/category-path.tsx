import type { ReactNode } from "react";
import "./category-path.css";

export function leafName(path: string): string {
  return path.slice(path.lastIndexOf(">") + 1).trim();
}

/** A category's name, with the levels above it in a quieter voice: before it, or with `stacked` under it. */
export function CategoryPath({ path, stacked }: { path: string; stacked?: boolean }): ReactNode {
  const above = path.split(" > ").slice(0, -1).join(" › ");
  if (stacked) {
    return (
      <span className="category-path stacked">
        <b>{leafName(path)}</b> {above && <span>{above}</span>}
      </span>
    );
  }
  return (
    <span className="category-path">
      {above && <span>{above} › </span>}
      <b>{leafName(path)}</b>
    </span>
  );
}
