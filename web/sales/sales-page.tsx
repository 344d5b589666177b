import { ChartColumn } from "lucide-react";
import type { ReactNode } from "react";
import { useApi } from "../api/hooks.ts";
import type { Output } from "../api/routes.ts";
import { TextField } from "../ui/field.tsx";
import { formatMoney } from "../ui/money.ts";
import { Page } from "../ui/page.tsx";
import { Empty, Loaded } from "../ui/states.tsx";
import { Table } from "../ui/table.tsx";
import { useUrlState } from "../ui/url-state.ts";

type Sold = Output<"GET /api/sales">["totals"][number];

function SalesTable({ by, rows }: { by: string; rows: (Sold & { id: string | number; name: string })[] }): ReactNode {
  return (
    <div>
      <Table label={`Sales by ${by.toLowerCase()}`}>
        <thead>
          <tr>
            <th>{by}</th>
            <th className="number">Licences</th>
            <th className="number">Before tax</th>
          </tr>
        </thead>
        <tbody>
          {rows.map(({ id, name, licences, net, currency }) => (
            <tr key={`${id} ${currency}`}>
              <td>{name}</td>
              <td className="number">{licences.toLocaleString("en")}</td>
              <td className="number">{formatMoney(net, currency)}</td>
            </tr>
          ))}
        </tbody>
      </Table>
    </div>
  );
}

export function SalesPage(): ReactNode {
  const [{ from, to }, update] = useUrlState<"from" | "to">();
  const dates = (
    <>
      <TextField
        label="Paid from"
        type="date"
        defaultValue={from}
        onChange={({ target }) => update({ from: target.value }, { replace: true })}
      />
      <TextField
        label="Paid until"
        type="date"
        defaultValue={to}
        onChange={({ target }) => update({ to: target.value }, { replace: true })}
      />
    </>
  );
  return (
    <Page title="Sales" lead="The orders that have been paid." actions={dates}>
      <Loaded query={useApi("GET /api/sales", { query: { from, to } })}>
        {({ totals, byPhoto, byAuthor }) =>
          totals.length === 0 ? (
            <Empty
              icon={ChartColumn}
              title={from || to ? "Nothing was sold in this time" : "Nothing has been sold yet"}
            />
          ) : (
            <>
              {totals.map(({ currency, net, tax, licences }) => (
                <div key={currency} className="card">
                  <h2>{formatMoney(net, currency)}</h2>
                  <p className="soft">
                    from {licences.toLocaleString("en")} {licences === 1 ? "licence" : "licences"}, plus{" "}
                    {formatMoney(tax, currency)} tax
                  </p>
                </div>
              ))}
              <div className="columns">
                <SalesTable
                  by="Photo"
                  rows={byPhoto.map((row) => ({ ...row, id: row.itemKey, name: row.title || row.itemId }))}
                />
                <SalesTable
                  by="Author"
                  rows={byAuthor.map((row) => ({ ...row, id: row.creator, name: row.creator || "No author given" }))}
                />
              </div>
            </>
          )
        }
      </Loaded>
    </Page>
  );
}
