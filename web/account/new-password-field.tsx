import type { ReactNode } from "react";
import { TextField } from "../ui/field.tsx";

const SHORTEST = 10;

interface NewPasswordFieldProps {
  label: string;
  hint?: (shortest: number) => string;
}

export function NewPasswordField({ label, hint }: NewPasswordFieldProps): ReactNode {
  return (
    <TextField
      label={label}
      hint={hint?.(SHORTEST) ?? `At least ${SHORTEST} characters.`}
      name="password"
      type="password"
      autoComplete="new-password"
      minLength={SHORTEST}
      required
    />
  );
}
