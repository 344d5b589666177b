import type { ReactNode } from "react";

interface ChoiceTabsProps<Value extends string> {
  label: string;
  choices: Record<Value, string>;
  value: Value;
  onChange: (value: Value) => void;
}

export function ChoiceTabs<Value extends string>({
  label,
  choices,
  value,
  onChange,
}: ChoiceTabsProps<Value>): ReactNode {
  return (
    <fieldset className="tabs" aria-label={label}>
      {(Object.keys(choices) as Value[]).map((choice) => (
        <button key={choice} type="button" aria-pressed={choice === value} onClick={() => onChange(choice)}>
          {choices[choice]}
        </button>
      ))}
    </fieldset>
  );
}
