import type { ReactNode } from "react";
import type { Preview } from "./reading.ts";

/** What the server has to say about reading the upload this way. */
export function Findings({ preview: { notes, problem } }: { preview: Preview }): ReactNode {
  return (
    <>
      {notes.length > 0 && <p className="soft">{notes.join(" ")}</p>}
      {problem && (
        <p className="notice danger" role="alert">
          {problem}
        </p>
      )}
    </>
  );
}
