import type { ReactNode } from "react";
import { Navigate, useLocation } from "react-router";
import type { Role } from "../api/routes.ts";
import { Loaded } from "../ui/states.tsx";
import { homeOf, useSession } from "./session.ts";

interface RequireRoleProps {
  roles: readonly Role[];
  signInPath?: string;
  children: ReactNode;
}

/** Spares people pages that would only fail. It is the server that guards the data. */
export function RequireRole({ roles, signInPath = "/sign-in", children }: RequireRoleProps): ReactNode {
  const { pathname, search } = useLocation();
  return (
    <Loaded query={useSession()}>
      {({ user }) => {
        if (!user) return <Navigate replace to={`${signInPath}?${new URLSearchParams({ next: pathname + search })}`} />;
        return roles.includes(user.role) ? children : <Navigate replace to={homeOf(user)} />;
      }}
    </Loaded>
  );
}
