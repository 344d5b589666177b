import type { ReactNode } from "react";
import { useAction, useApi } from "../../api/hooks.ts";
import type { Input, Status } from "../../api/routes.ts";
import { Check, SelectField, submitted, TextField } from "../../ui/field.tsx";
import { Problem } from "../../ui/states.tsx";
import { useUrlState } from "../../ui/url-state.ts";
import { count } from "../parts/format.ts";
import { STATUS_ORDER, STATUSES } from "../parts/status.tsx";

type Request = Input<"POST /api/exports">["body"];

const FORMATS = { csv: "CSV", xlsx: "Excel workbook", tsv: "Tab-separated", jsonl: "JSON Lines" };
const SYSTEMS = {
  shopify: "Shopify",
  woocommerce: "WooCommerce",
  magento: "Magento",
  merchant: "Google Merchant Center",
};
/** What a file for a shop holds unless the user says otherwise, as a shop shows whatever it is given. */
const FIT_TO_PUBLISH: Status[] = ["kept", "accepted", "suggested"];

function options(names: Record<string, string>): ReactNode {
  return Object.entries(names).map(([value, name]) => (
    <option key={value} value={value}>
      {name}
    </option>
  ));
}

export function ExportForm({ counts }: { counts: Record<Status, number> }): ReactNode {
  const [url, setUrl] = useUrlState<"as" | "source" | "statuses">();
  const change: typeof setUrl = (changes) => setUrl(changes, { replace: true });
  const sources = useApi("GET /api/sources").data?.sources ?? [];
  const start = useAction("POST /api/exports", { refreshes: ["GET /api/jobs"], inline: true });
  const { as = "csv", source } = url;
  const forShop = Object.hasOwn(SYSTEMS, as);
  const wanted = url.statuses?.split(",") ?? (forShop ? FIT_TO_PUBLISH : STATUS_ORDER);
  const statuses = STATUS_ORDER.filter((status) => wanted.includes(status));
  const toggle = (status: Status): void =>
    change({ statuses: STATUS_ORDER.filter((one) => statuses.includes(one) !== (one === status)).join() || "none" });

  function submit({ toColumn }: Record<string, string>): void {
    const include = statuses.includes("review") ? "review" : undefined;
    const form = forShop ? { for: as, include, toColumn: toColumn || undefined } : { format: as };
    start.mutate({ body: { ...form, source, statuses } as Request });
  }
  return (
    <form className="card stack" onSubmit={submitted(submit)}>
      <div className="columns">
        <SelectField
          label="Format"
          hint={
            forShop
              ? "A file that the shop imports as it is."
              : "Your own columns, then category, confidence and status."
          }
          value={as}
          onChange={({ target }) => change({ as: target.value, statuses: "" })}
        >
          <optgroup label="Table">{options(FORMATS)}</optgroup>
          <optgroup label="To import into">{options(SYSTEMS)}</optgroup>
        </SelectField>
        {sources.length > 1 && (
          <SelectField label="Source" value={source ?? ""} onChange={({ target }) => change({ source: target.value })}>
            <option value="">All sources</option>
            {options(Object.fromEntries(sources.map(({ name }) => [name, name])))}
          </SelectField>
        )}
        {forShop && <TextField label="Column" hint="Only if not the shop's usual category column." name="toColumn" />}
      </div>
      <fieldset className="stack tight">
        <legend>Items</legend>
        {STATUS_ORDER.filter((status) => status !== "unsorted" || counts.unsorted > 0).map((status) => (
          <Check
            key={status}
            label={source ? STATUSES[status].name : `${STATUSES[status].name} (${count(counts[status])})`}
            hint={STATUSES[status].means}
            checked={statuses.includes(status)}
            onChange={() => toggle(status)}
          />
        ))}
      </fieldset>
      <Problem error={start.error} />
      <div className="row">
        <button type="submit" className="button primary" disabled={start.isPending || statuses.length === 0}>
          Export
        </button>
      </div>
    </form>
  );
}
