import type { ReactNode } from "react";
import { NavLink } from "react-router";

export function ReviewTabs(): ReactNode {
  return (
    <nav className="tabs" aria-label="Ways to review">
      <NavLink to="/staff/review" end>
        One by one
      </NavLink>
      <NavLink to="/staff/review/groups">In groups</NavLink>
    </nav>
  );
}
