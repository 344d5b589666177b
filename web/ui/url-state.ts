import { useSearchParams } from "react-router";

type Changes<Name extends string> = Partial<Record<Name, string | number | undefined>>;
type Update<Name extends string> = (changes: Changes<Name>, options?: { replace?: boolean }) => void;

/** A page's state in the query string. An empty value leaves the URL; `replace` adds no step to the history. */
export function useUrlState<Name extends string>(): [Partial<Record<Name, string>>, Update<Name>] {
  const [params, setParams] = useSearchParams();
  const update: Update<Name> = (changes, options) => {
    // Read afresh, as a timer or a request may call this long after its render.
    const next = new URLSearchParams(window.location.search);
    for (const [name, value] of Object.entries(changes)) {
      if (value === undefined || value === "") next.delete(name);
      else next.set(name, String(value));
    }
    setParams(next, { preventScrollReset: true, ...options });
  };
  return [Object.fromEntries(params) as Partial<Record<Name, string>>, update];
}
