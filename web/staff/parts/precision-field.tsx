import type { ReactNode } from "react";
import { SelectField } from "../../ui/field.tsx";
import { exactPercent } from "./format.ts";

const USUAL = [0.8, 0.9, 0.95, 0.98, 0.99];

interface PrecisionFieldProps {
  label: string;
  hint: string;
  value: number;
  onChange: (precision: number) => void;
}

export function PrecisionField({ value, onChange, ...texts }: PrecisionFieldProps): ReactNode {
  return (
    <SelectField {...texts} value={value} onChange={(event) => onChange(Number(event.target.value))}>
      {[...new Set([...USUAL, value])].sort().map((precision) => (
        <option key={precision} value={precision}>
          At least {exactPercent(precision)} right
        </option>
      ))}
    </SelectField>
  );
}
