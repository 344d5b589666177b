import type { ReactNode } from "react";
import { NewPasswordField } from "../../account/new-password-field.tsx";
import { useAction } from "../../api/hooks.ts";
import type { Role, Route, User } from "../../api/routes.ts";
import { FormDialog } from "../../ui/dialog.tsx";
import { Check, TextField } from "../../ui/field.tsx";

export const ROLES: Record<Role, { name: string; may: string }> = {
  staff: { name: "Staff", may: "Imports, reviews, audits, edits the taxonomy and exports." },
  admin: { name: "Admin", may: "All of that, and manages users and settings." },
  customer: { name: "Customer", may: "Searches and licenses what is published." },
};

const CHANGE = { refreshes: ["GET /api/users", "GET /api/session"] as Route[], inline: true };

function RoleChoice({ initial }: { initial: Role }): ReactNode {
  return (
    <fieldset className="stack tight">
      <legend>Role</legend>
      {Object.entries(ROLES).map(([value, { name, may }]) => (
        <Check
          key={value}
          type="radio"
          name="role"
          value={value}
          label={name}
          hint={may}
          defaultChecked={value === initial}
        />
      ))}
    </fieldset>
  );
}

export function AddUser({ onClose }: { onClose: () => void }): ReactNode {
  const add = useAction("POST /api/users", { ...CHANGE, onSuccess: onClose });
  return (
    <FormDialog
      title="Add a user"
      action="Add"
      request={add}
      onClose={onClose}
      onSubmit={({ name, email, password, role }) =>
        add.mutate({ body: { name, email, password, role: role as Role } })
      }
    >
      <TextField label="Name" name="name" autoComplete="off" required />
      <TextField label="Email" name="email" type="email" autoComplete="off" required />
      <NewPasswordField label="First password" />
      <RoleChoice initial="staff" />
    </FormDialog>
  );
}

export interface UserDialogProps {
  user: User;
  onClose: () => void;
}

export function EditUser({ user, onClose }: UserDialogProps): ReactNode {
  const edit = useAction("PATCH /api/users/{key}", { ...CHANGE, onSuccess: onClose });
  const submit = ({ name, role, password }: Record<string, string>): void =>
    edit.mutate({ params: { key: user.key }, body: { name, role: role as Role, password: password || undefined } });
  return (
    <FormDialog title={`Edit ${user.name}`} action="Save" request={edit} onClose={onClose} onSubmit={submit}>
      <TextField label="Name" name="name" defaultValue={user.name} autoComplete="off" required />
      <RoleChoice initial={user.role} />
      <TextField
        label="New password"
        hint="Leave it empty to keep the present one."
        name="password"
        type="password"
        autoComplete="new-password"
      />
    </FormDialog>
  );
}

export function RemoveUser({ user, onClose }: UserDialogProps): ReactNode {
  const remove = useAction("DELETE /api/users/{key}", { ...CHANGE, onSuccess: onClose });
  return (
    <FormDialog
      title={`Remove ${user.name}?`}
      action="Remove"
      danger
      request={remove}
      onClose={onClose}
      onSubmit={() => remove.mutate({ params: { key: user.key } })}
    >
      <p>They can no longer sign in, and their API keys stop working. The categories that they chose stay.</p>
    </FormDialog>
  );
}
