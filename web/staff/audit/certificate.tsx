import type { ReactNode } from "react";
import type { Audit } from "../../api/routes.ts";
import { Table } from "../../ui/table.tsx";
import { count, counted, exactPercent, moment, percent } from "../parts/format.ts";

export function ErrorsBySource({ sources }: Pick<Audit, "sources">): ReactNode {
  if (sources.length === 0) return null;
  return (
    <Table label="Errors by source">
      <thead>
        <tr>
          <th>Source</th>
          <th className="number">Checked</th>
          <th className="number">Wrong</th>
          <th className="number">Error rate</th>
        </tr>
      </thead>
      <tbody>
        {sources.map(({ source, checked, wrong }) => (
          <tr key={source}>
            <td>{source}</td>
            <td className="number">{count(checked)}</td>
            <td className="number">{count(wrong)}</td>
            <td className="number">{percent(checked && wrong / checked)}</td>
          </tr>
        ))}
      </tbody>
    </Table>
  );
}

export function Certificate({ audit }: { audit: Audit }): ReactNode {
  return (
    <article className="card stack">
      <div className="row spread">
        <h2>
          {counted(audit.acceptable, "item")} accepted at {exactPercent(audit.precision)}
        </h2>
        <span className="soft small">Sample drawn {moment(audit.createdAt)}</span>
      </div>
      <p className="soft">{audit.sentences.join(" ")}</p>
      <ErrorsBySource sources={audit.sources} />
    </article>
  );
}
