import type { ReactNode } from "react";
import { TextField } from "../ui/field.tsx";

const SHORTEST = 10;

export function NewPasswordField({ label }: { label: string }): ReactNode {
  return (
    <TextField
      label={label}
      hint={`At least ${SHORTEST} characters.`}
      name="password"
      type="password"
      autoComplete="new-password"
      minLength={SHORTEST}
      required
    />
  );
}
