import type { ReactNode } from "react";
import { useNavigate } from "react-router";
import { useAction, useApi } from "../../api/hooks.ts";
import { Check, submitted, TextField } from "../../ui/field.tsx";
import { Loaded, Problem } from "../../ui/states.tsx";
import { useUrlState } from "../../ui/url-state.ts";
import { counted } from "../parts/format.ts";
import { Findings } from "./findings.tsx";
import { type Preview, usePreview, useReading } from "./reading.ts";
import { TaxonomyChoice } from "./taxonomy-choice.tsx";

function Outlook({ preview: { categories, columns } }: { preview: Preview }): ReactNode {
  const [{ taxonomy, name }] = useUrlState<"taxonomy" | "name">();
  const these = counted(categories, "category", "categories");
  let text = `The items go into the collection's ${these}.`;
  if (taxonomy) text = `The items go into ${these}, from ${name ?? "your file"}.`;
  else if (categories === 0 && columns.category) text = `The categories come from the column “${columns.category}”.`;
  else if (categories === 0) text = "There are no categories yet. Their names are enough to start from.";
  return (
    <p className={categories > 0 || columns.category ? "notice" : "notice warning"} role="status">
      {text}
    </p>
  );
}

function StartForm({ preview, ready }: { preview: Preview | undefined; ready: boolean }): ReactNode {
  const navigate = useNavigate();
  const reading = useReading();
  const [, setUrl] = useUrlState<"step">();
  const sources = useApi("GET /api/sources").data?.sources ?? [];
  const start = useAction("POST /api/imports", {
    refreshes: ["GET /api/jobs"],
    inline: true,
    onSuccess: ({ key }) => navigate(`/staff/import?job=${key}`),
  });
  return (
    <form
      className="stack"
      onSubmit={submitted(({ source, replace }) => start.mutate({ body: { ...reading, source, replace: !!replace } }))}
    >
      {preview && (
        <div className="card stack">
          {preview.source !== null && (
            <TextField
              label="Source"
              hint="Import under the same name again, and these items are updated in place."
              name="source"
              list="sources"
              defaultValue={preview.source}
              required
            />
          )}
          <datalist id="sources">
            {sources.map(({ name }) => (
              <option key={name} value={name} />
            ))}
          </datalist>
          {sources.length > 0 && (
            <Check label="Withdraw this source's items that are not in this upload" name="replace" />
          )}
        </div>
      )}
      <Problem error={start.error} />
      <div className="row spread">
        <button type="button" className="button quiet" onClick={() => setUrl({ step: undefined })}>
          Back
        </button>
        <button type="submit" className="button primary" disabled={!ready || start.isPending}>
          Import and sort
        </button>
      </div>
    </form>
  );
}

export function TaxonomyStep(): ReactNode {
  const [{ taxonomy }, setUrl] = useUrlState<"taxonomy" | "name">();
  const query = usePreview();
  return (
    <>
      <section className="card stack">
        <div className="row spread">
          <h2>Which categories?</h2>
          {taxonomy && (
            <button type="button" className="button quiet" onClick={() => setUrl({ taxonomy: "", name: "" })}>
              Do without this taxonomy
            </button>
          )}
        </div>
        <Loaded query={query}>
          {(preview) => (
            <>
              <Outlook preview={preview} />
              <Findings preview={preview} />
            </>
          )}
        </Loaded>
        <div className="stack tight">
          <TaxonomyChoice onUploaded={(upload, name) => setUrl({ taxonomy: upload, name }, { replace: true })} />
        </div>
      </section>
      <StartForm preview={query.data} ready={query.data?.problem === null && !query.isPlaceholderData} />
    </>
  );
}
