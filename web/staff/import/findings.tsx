import type { ReactNode } from "react";
import type { Preview } from "./reading.ts";

/** The readers word their advice for the command line. */
const COLUMN_OPTION = / with --[a-z-]+-column/;

/** What the server has to say about reading the upload this way. */
export function Findings({ preview: { notes, problem } }: { preview: Preview }): ReactNode {
  return (
    <>
      {notes.length > 0 && <p className="soft">{notes.join(" ")}</p>}
      {problem && (
        <p className="notice danger" role="alert">
          {problem.replace(COLUMN_OPTION, " from the menus of the Columns step")}
        </p>
      )}
    </>
  );
}
