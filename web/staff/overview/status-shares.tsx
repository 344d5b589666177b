import type { ReactNode } from "react";
import { Link } from "react-router";
import type { Status } from "../../api/routes.ts";
import { count, percent } from "../parts/format.ts";
import { STATUS_ORDER, STATUSES, StatusDot } from "../parts/status.tsx";
import "./status-shares.css";

export function StatusShares({ counts }: { counts: Record<Status, number> }): ReactNode {
  const total = STATUS_ORDER.reduce((sum, status) => sum + counts[status], 0);
  const present = STATUS_ORDER.filter((status) => counts[status] > 0);
  return (
    <>
      <div className="status-bar">
        {present.map((status) => (
          <span key={status} data-status={status} style={{ flexGrow: counts[status] }} />
        ))}
      </div>
      <ul className="status-shares">
        {STATUS_ORDER.filter((status) => status !== "unsorted" || counts.unsorted > 0).map((status) => (
          <li key={status}>
            <Link to={`/staff/items?status=${status}`}>
              <span className="row">
                <StatusDot status={status} />
                <strong>{STATUSES[status].name}</strong>
                <span className="soft">{percent(total && counts[status] / total)}</span>
              </span>
              <span className="figure">{count(counts[status])}</span>
              <span className="soft small">{STATUSES[status].means}</span>
            </Link>
          </li>
        ))}
      </ul>
    </>
  );
}
