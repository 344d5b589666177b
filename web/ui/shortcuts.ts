import { useEffectEvent, useLayoutEffect } from "react";

const TYPING = "input:not([type=checkbox], [type=radio], [type=file]), textarea, select";

/** The key as a shortcut names it, or nothing when the key press is meant for a field, a dialog or the browser. */
export function shortcutOf(event: KeyboardEvent): string | undefined {
  const target = event.target as Element;
  if (event.defaultPrevented || event.altKey || target.closest(TYPING)) return undefined;
  if (document.querySelector("dialog[open]")) return undefined;
  if (event.key === "Enter" && target.closest("a, button, summary")) return undefined;
  // By position, since a French keyboard needs Shift for its digits.
  const digit = event.shiftKey ? undefined : /^Digit(\d)$/.exec(event.code)?.[1];
  const key = digit ?? (event.key.length === 1 ? event.key.toLowerCase() : event.key);
  return event.ctrlKey || event.metaKey ? `Mod+${key}` : key;
}

/** Hears the document's key presses from the moment that the component shows. A plain effect would miss the first. */
export function useKeyDown(listener: (event: KeyboardEvent) => void, { capture = false } = {}): void {
  const onKey = useEffectEvent(listener);
  useLayoutEffect(() => {
    document.addEventListener("keydown", onKey, capture);
    return () => document.removeEventListener("keydown", onKey, capture);
  }, [capture]);
}

/** Binds keys such as `"1"`, `"u"`, `"Enter"` or `"Mod+z"` while the component is on the page. */
export function useShortcuts(actions: Record<string, (() => unknown) | undefined>): void {
  useKeyDown((event) => {
    const action = actions[shortcutOf(event) ?? ""];
    if (!action) return;
    event.preventDefault();
    // A key held down would decide items that nobody has looked at.
    if (!event.repeat) action();
  });
}
