import type { ReactNode } from "react";
import { Link } from "react-router";
import { SelectField, TextField } from "../../ui/field.tsx";
import { Loaded } from "../../ui/states.tsx";
import { Table } from "../../ui/table.tsx";
import { useUrlState } from "../../ui/url-state.ts";
import { FIELD_NAMES } from "../parts/item.tsx";
import { Findings } from "./findings.tsx";
import { type ColumnRole, columnParameter, NO_COLUMN, type Preview, usePreview } from "./reading.ts";

const ROLES = Object.keys(FIELD_NAMES) as ColumnRole[];
const MAIN_ROLES = 5;

function RoleFields({ roles, preview }: { roles: ColumnRole[]; preview: Preview }): ReactNode {
  const [url, setUrl] = useUrlState<string>();
  return (
    <div className="column-roles">
      {roles.map((role) => (
        <SelectField
          key={role}
          label={FIELD_NAMES[role]}
          value={url[columnParameter(role)] ?? preview.columns[role] ?? NO_COLUMN}
          onChange={(event) => setUrl({ [columnParameter(role)]: event.target.value }, { replace: true })}
        >
          {[...new Set([NO_COLUMN, ...preview.header])].map((name) => (
            <option key={name}>{name}</option>
          ))}
        </SelectField>
      ))}
    </div>
  );
}

function FileFields(): ReactNode {
  const [url, setUrl] = useUrlState<"sheet" | "encoding">();
  const field = (name: "sheet" | "encoding", label: string, hint: string): ReactNode => (
    <TextField
      {...{ label, hint }}
      defaultValue={url[name]}
      onBlur={(event) => setUrl({ [name]: event.target.value.trim() }, { replace: true })}
      onKeyDown={(event) => event.key === "Enter" && event.currentTarget.blur()}
    />
  );
  return (
    <div className="columns">
      {field("sheet", "Sheet", "For a workbook with several.")}
      {field("encoding", "Encoding", "Only if accents look wrong, such as windows-1252.")}
    </div>
  );
}

function FirstRows({ preview: { header, rows, columns } }: { preview: Preview }): ReactNode {
  if (rows.length === 0) return null;
  const roles = header.map((name) => ROLES.find((role) => columns[role] === name));
  return (
    <Table label="The first rows">
      <thead>
        <tr>
          {header.map((name, column) => (
            // biome-ignore lint/suspicious/noArrayIndexKey: a file may repeat a column's name
            <th key={column}>
              {name} {roles[column] && <span className="badge">{FIELD_NAMES[roles[column]]}</span>}
            </th>
          ))}
        </tr>
      </thead>
      <tbody className="first-rows">
        {rows.map((cells, row) => (
          // biome-ignore lint/suspicious/noArrayIndexKey: rows are known by their place
          <tr key={row}>
            {cells.map((cell, column) => (
              // biome-ignore lint/suspicious/noArrayIndexKey: so are cells
              <td key={column} className={roles[column] ? undefined : "soft"}>
                {cell}
              </td>
            ))}
          </tr>
        ))}
      </tbody>
    </Table>
  );
}

export function ColumnsStep(): ReactNode {
  const [, setUrl] = useUrlState<"step">();
  const query = usePreview();
  const photos = query.data?.format === "photos";
  return (
    <>
      <Loaded query={query}>
        {(preview) => (
          <>
            <section className="card stack">
              <h2>{photos ? "What your photos say about themselves" : "Are these the right columns?"}</h2>
              {!photos && <RoleFields roles={ROLES.slice(0, MAIN_ROLES)} preview={preview} />}
              {photos && (
                <p className="soft">
                  Captions and keywords stored in them are read as text. Photos with none are sorted by their pictures,
                  once you have labelled a few in each category.
                </p>
              )}
              <Findings preview={preview} />
            </section>
            <FirstRows preview={preview} />
          </>
        )}
      </Loaded>
      {!photos && !query.isPending && (
        <details>
          <summary>More columns, sheet and encoding</summary>
          <div className="card stack">
            {query.data && <RoleFields roles={ROLES.slice(MAIN_ROLES)} preview={query.data} />}
            <FileFields />
          </div>
        </details>
      )}
      <div className="row spread">
        <Link className="button quiet" to="/staff/import">
          Choose other files
        </Link>
        <button
          type="button"
          className="button primary"
          disabled={!query.data}
          onClick={() => setUrl({ step: "taxonomy" })}
        >
          Continue
        </button>
      </div>
    </>
  );
}
