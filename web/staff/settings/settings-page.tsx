import { type ReactNode, useRef } from "react";
import { NewPasswordField } from "../../account/new-password-field.tsx";
import { useAction, useApi } from "../../api/hooks.ts";
import { submitted, TextField } from "../../ui/field.tsx";
import { Page } from "../../ui/page.tsx";
import { Loaded, Problem } from "../../ui/states.tsx";
import { toast } from "../../ui/toasts.tsx";
import { SortingForm } from "./sorting-form.tsx";

function PasswordForm(): ReactNode {
  const form = useRef<HTMLFormElement>(null);
  const change = useAction("PUT /api/password", {
    inline: true,
    onSuccess: () => {
      form.current?.reset();
      toast("Your password is changed, and your other sessions have ended.");
    },
  });
  return (
    <form
      ref={form}
      className="card stack"
      onSubmit={submitted(({ current, password }) => change.mutate({ body: { current, password } }))}
    >
      <h2>Your password</h2>
      <div className="columns">
        <TextField label="Present password" name="current" type="password" autoComplete="current-password" required />
        <NewPasswordField label="New password" />
      </div>
      <Problem error={change.error} />
      <div className="row">
        <button type="submit" className="button" disabled={change.isPending}>
          Change the password
        </button>
      </div>
    </form>
  );
}

export function SettingsPage(): ReactNode {
  return (
    <Page title="Settings" width="narrow">
      <Loaded query={useApi("GET /api/preferences")}>{(saved) => <SortingForm saved={saved} />}</Loaded>
      <PasswordForm />
    </Page>
  );
}
