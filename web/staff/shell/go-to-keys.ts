import { useRef } from "react";
import { useNavigate } from "react-router";
import { shortcutOf, useKeyDown } from "../../ui/shortcuts.ts";

const PATIENCE_MS = 1500;

/** G, then a page's letter, opens that page. */
export function useGoToKeys(links: readonly { key?: string; to: string }[]): void {
  const navigate = useNavigate();
  const armedUntil = useRef(0);
  const onKey = (event: KeyboardEvent): void => {
    const key = shortcutOf(event);
    const armed = event.timeStamp < armedUntil.current;
    armedUntil.current = key === "g" ? event.timeStamp + PATIENCE_MS : 0;
    const link = key && armed && links.find((candidate) => candidate.key === key);
    if (!link) return;
    event.preventDefault();
    navigate(link.to);
  };
  // Captured, so that the page's own shortcut for the same letter finds the event taken.
  useKeyDown(onKey, { capture: true });
}
