import type { ReactNode } from "react";
import { Link } from "react-router";
import { useApi } from "../../api/hooks.ts";
import { counted } from "../parts/format.ts";

export function FailedItems(): ReactNode {
  const problems = useApi("GET /api/overview").data?.problems;
  if (!problems) return null;
  return (
    <p className="notice warning">
      {counted(problems, "item")} could not be sorted, or had a picture that could not be read.{" "}
      <Link to="/staff/items?only=problems">See which, and why</Link>
    </p>
  );
}
