import type { ReactNode } from "react";
import { TextField } from "../../ui/field.tsx";
import { useWords } from "../words/language.tsx";
import type { SearchState } from "./search-url.ts";

/** Text, since a date picker cannot say "1941". */
export function DateFields({ state }: { state: SearchState }): ReactNode {
  const words = useWords();
  return (
    <div className="stack tight">
      <div className="field-pair">
        {(["from", "to"] as const).map((name) => (
          <TextField
            key={name}
            label={words[name]}
            name={name}
            defaultValue={state[name]}
            pattern="\s*\d{4}(-\d\d?){0,2}\s*"
            title={words.dateHint}
            autoComplete="off"
          />
        ))}
      </div>
      <p className="soft small">{words.dateHint}</p>
    </div>
  );
}
