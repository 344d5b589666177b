import type { ReactNode } from "react";
import { Navigate } from "react-router";
import { Loaded } from "../ui/states.tsx";
import { homeOf, useSession } from "./session.ts";

/** Sends whoever opens the bare address to their own part of the app. */
export function Start(): ReactNode {
  return (
    <Loaded query={useSession()}>
      {({ user, registrationOpen }) => (
        <Navigate replace to={user ? homeOf(user) : registrationOpen ? "/archive" : "/sign-in"} />
      )}
    </Loaded>
  );
}
