import type { ReactNode } from "react";
import { Link, Navigate } from "react-router";
import { Doorway } from "./doorway.tsx";
import { useSession } from "./session.ts";
import { SignInForm } from "./sign-in-form.tsx";

export function SignInPage(): ReactNode {
  const session = useSession().data;
  if (session?.needsFirstAdmin) return <Navigate replace to="/setup" />;
  return (
    <Doorway title="Sign in">
      <SignInForm />
      <p className="soft small">Forgot your password? An admin can set a new one.</p>
      {session?.registrationOpen && <Link to="/archive">Customers: go to the archive</Link>}
    </Doorway>
  );
}
