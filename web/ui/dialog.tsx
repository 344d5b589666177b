import { X } from "lucide-react";
import { type ReactNode, useId, useLayoutEffect, useRef } from "react";
import { submitted } from "./field.tsx";
import { Problem } from "./states.tsx";
import { useTexts } from "./texts.ts";
import "./dialog.css";

interface DialogProps {
  title: string;
  onClose: () => void;
  wide?: boolean;
  children: ReactNode;
}

/** Modal for as long as it is rendered. Focus starts in its first field, and returns to where it was. */
export function Dialog({ title, onClose, wide, children }: DialogProps): ReactNode {
  const ref = useRef<HTMLDialogElement>(null);
  const titleId = useId();
  useLayoutEffect(() => {
    const dialog = ref.current;
    dialog?.showModal();
    if (!wide) dialog?.querySelector<HTMLElement>("input, select, textarea")?.focus();
    return () => dialog?.close();
  }, [wide]);
  return (
    <dialog
      ref={ref}
      className={wide ? "dialog wide" : "dialog"}
      aria-labelledby={titleId}
      closedby="any"
      onClose={(event) => event.target === ref.current && !ref.current.open && onClose()}
    >
      <div className="dialog-title">
        <h2 id={titleId}>{title}</h2>
        <button type="button" className="button quiet icon" aria-label={useTexts().close} onClick={onClose}>
          <X />
        </button>
      </div>
      {children}
    </dialog>
  );
}

interface FormDialogProps extends Omit<DialogProps, "children"> {
  /** The text of the button that submits. */
  action: string;
  danger?: boolean;
  /** The mutation that `onSubmit` starts. */
  request: { isPending: boolean; error: Error | null };
  disabled?: boolean;
  onSubmit: (fields: Record<string, string>) => void;
  children?: ReactNode;
}

/** A question or a short form, which stays open with the server's message when the request fails. */
export function FormDialog(props: FormDialogProps): ReactNode {
  const { action, danger, request, disabled, onSubmit, children, ...dialog } = props;
  return (
    <Dialog {...dialog}>
      <form className="stack" onSubmit={submitted(onSubmit)}>
        {children}
        <Problem error={request.error} />
        <div className="row end">
          <button type="button" className="button quiet" onClick={dialog.onClose}>
            {useTexts().cancel}
          </button>
          <button
            type="submit"
            className={danger ? "button danger" : "button primary"}
            disabled={disabled || request.isPending}
          >
            {action}
          </button>
        </div>
      </form>
    </Dialog>
  );
}
