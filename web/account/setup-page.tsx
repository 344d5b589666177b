import type { ReactNode } from "react";
import { Navigate, useLocation } from "react-router";
import { useAction } from "../api/hooks.ts";
import { submitted, TextField } from "../ui/field.tsx";
import { Loaded, Problem } from "../ui/states.tsx";
import { Doorway } from "./doorway.tsx";
import { NewPasswordField } from "./new-password-field.tsx";
import { useSession } from "./session.ts";

function FirstAdminForm({ token }: { token: string }): ReactNode {
  const setUp = useAction("POST /api/setup", { refreshes: ["GET /api/session"], inline: true });
  return (
    <form
      className="stack"
      onSubmit={submitted(({ name, email, password }) => setUp.mutate({ body: { token, name, email, password } }))}
    >
      <p className="soft">Create the first admin. You can add your team afterwards.</p>
      <TextField label="Your name" name="name" autoComplete="name" required autoFocus />
      <TextField label="Email" name="email" type="email" autoComplete="username" required />
      <NewPasswordField label="Password" />
      <Problem error={setUp.error} />
      <button type="submit" className="button primary" disabled={setUp.isPending}>
        Create admin
      </button>
    </form>
  );
}

export function SetupPage(): ReactNode {
  // In the fragment, which reaches no log and no other site.
  const token = new URLSearchParams(useLocation().hash.slice(1)).get("token");
  return (
    <Loaded query={useSession()}>
      {({ needsFirstAdmin }) =>
        needsFirstAdmin ? (
          <Doorway title="Welcome">
            {token ? (
              <FirstAdminForm token={token} />
            ) : (
              <p>
                This collection has no admin yet. To become the first, open the one-time link that{" "}
                <code>shelfmark serve</code> printed in the terminal.
              </p>
            )}
          </Doorway>
        ) : (
          <Navigate replace to="/" />
        )
      }
    </Loaded>
  );
}
