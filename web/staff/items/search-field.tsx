import { Search } from "lucide-react";
import { type ReactNode, useEffect, useEffectEvent, useRef, useState } from "react";
import { useShortcuts } from "../../ui/shortcuts.ts";

const PAUSE_MS = 200;

interface SearchFieldProps {
  label: string;
  /** From the URL. */
  value: string;
  onChange: (value: string) => void;
}

/** Reports its text when typing pauses. The slash key focuses it. */
export function SearchField({ label, value, onChange }: SearchFieldProps): ReactNode {
  const input = useRef<HTMLInputElement>(null);
  const [typed, setTyped] = useState(value);
  const report = useEffectEvent((text: string): void => {
    if (text !== value) onChange(text);
  });
  useEffect(() => {
    const timer = setTimeout(() => report(typed), PAUSE_MS);
    return () => clearTimeout(timer);
  }, [typed]);
  useEffect(() => {
    if (document.activeElement !== input.current) setTyped(value);
  }, [value]);
  useShortcuts({ "/": () => input.current?.focus() });
  return (
    <div className="search-box">
      <Search />
      <input
        ref={input}
        type="search"
        aria-label={label}
        placeholder={label}
        value={typed}
        onChange={(event) => setTyped(event.target.value)}
      />
    </div>
  );
}
