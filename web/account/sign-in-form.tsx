import type { ReactNode } from "react";
import { Navigate } from "react-router";
import { useAction } from "../api/hooks.ts";
import { submitted, TextField } from "../ui/field.tsx";
import { Problem } from "../ui/states.tsx";
import { useTexts } from "../ui/texts.ts";
import { useUrlState } from "../ui/url-state.ts";
import { homeOf, useUser } from "./session.ts";

/** Once signed in, goes on to the page of this app that `?next=` names, or else to the user's home. */
export function SignInForm(): ReactNode {
  const texts = useTexts();
  const user = useUser();
  const [{ next }] = useUrlState<"next">();
  const signIn = useAction("POST /api/session", { refreshes: ["GET /api/session"], inline: true });
  if (user) return <Navigate replace to={next && /^\/(staff|archive)\b/.test(next) ? next : homeOf(user)} />;
  return (
    <form className="stack" onSubmit={submitted(({ email, password }) => signIn.mutate({ body: { email, password } }))}>
      <TextField label={texts.email} name="email" type="email" autoComplete="username" required autoFocus />
      <TextField label={texts.password} name="password" type="password" autoComplete="current-password" required />
      <Problem error={signIn.error} />
      <button type="submit" className="button primary" disabled={signIn.isPending}>
        {texts.signIn}
      </button>
    </form>
  );
}
