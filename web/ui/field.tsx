import { type ComponentProps, type ReactNode, type SubmitEvent, useId } from "react";

interface Labelled {
  label: string;
  hint?: ReactNode;
}

interface ControlProps {
  id: string;
  "aria-describedby": string | undefined;
}

function Field({ label, hint, control }: Labelled & { control: (props: ControlProps) => ReactNode }): ReactNode {
  const id = useId();
  return (
    <div className="field">
      <label htmlFor={id}>{label}</label>
      {control({ id, "aria-describedby": hint ? `${id}-hint` : undefined })}
      {hint && (
        <p id={`${id}-hint`} className="soft small">
          {hint}
        </p>
      )}
    </div>
  );
}

export function TextField({ label, hint, ...input }: Labelled & ComponentProps<"input">): ReactNode {
  return <Field label={label} hint={hint} control={(props) => <input {...props} {...input} />} />;
}

export function TextArea({ label, hint, ...area }: Labelled & ComponentProps<"textarea">): ReactNode {
  return <Field label={label} hint={hint} control={(props) => <textarea rows={3} {...props} {...area} />} />;
}

export function SelectField({ label, hint, ...select }: Labelled & ComponentProps<"select">): ReactNode {
  return <Field label={label} hint={hint} control={(props) => <select {...props} {...select} />} />;
}

/** A checkbox, or with `type="radio"` a radio button. */
export function Check({ label, hint, ...input }: Labelled & ComponentProps<"input">): ReactNode {
  return (
    <label className="check">
      <input type="checkbox" {...input} />
      <span>
        {label}
        {hint && <div className="soft small">{hint}</div>}
      </span>
    </label>
  );
}

/** A form's `onSubmit` that stays on the page and hands over the fields by name. */
export function submitted(
  handle: (fields: Record<string, string>) => void,
): (event: SubmitEvent<HTMLFormElement>) => void {
  return (event) => {
    event.preventDefault();
    event.stopPropagation();
    handle(Object.fromEntries([...new FormData(event.currentTarget)].map(([name, value]) => [name, String(value)])));
  };
}
