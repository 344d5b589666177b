import type { ReactNode } from "react";
import type { Status } from "../../api/routes.ts";
import "./status.css";

export const STATUSES: Record<Status, { name: string; means: string }> = {
  kept: { name: "Kept", means: "A person chose the category." },
  accepted: { name: "Accepted", means: "Covered by an audit. Safe to publish." },
  suggested: { name: "Suggested", means: "Likely right, but not audited." },
  review: { name: "In review", means: "A person should look." },
  unsorted: { name: "Not sorted", means: "Waiting for the model." },
};

export const STATUS_ORDER = Object.keys(STATUSES) as Status[];

export const REVIEW_REASONS = {
  unsure: "The model is unsure",
  empty: "No text or picture to go by",
  unfamiliar: "Like nothing the model has seen",
};

export function StatusDot({ status }: { status: Status }): ReactNode {
  return <span className="status-dot" data-status={status} />;
}

export function StatusBadge({ status }: { status: Status }): ReactNode {
  return (
    <span className="badge" title={STATUSES[status].means}>
      <StatusDot status={status} />
      {STATUSES[status].name}
    </span>
  );
}
