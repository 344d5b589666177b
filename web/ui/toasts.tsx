import { X } from "lucide-react";
import type { ReactNode } from "react";
import { ErrorText } from "./states.tsx";
import { createStore, useStore } from "./store.ts";
import { useTexts } from "./texts.ts";
import "./toasts.css";

interface Toast {
  id: number;
  message: string | Error;
  action?: { label: string; run: () => void };
}

const SHOWN_MS = 6000;
const MOST = 3;

const toasts = createStore<readonly Toast[]>([]);
let lastId = 0;

function dismiss(id: number): void {
  toasts.change((shown) => shown.filter((one) => one.id !== id));
}

/** Says something in a corner of the page. A message leaves by itself; an error stays until it is closed. */
export function toast(message: Toast["message"], action?: Toast["action"]): void {
  const id = ++lastId;
  toasts.change((shown) => [...shown, { id, message, action }].slice(-MOST));
  if (typeof message === "string") setTimeout(() => dismiss(id), SHOWN_MS);
}

/** Each area's layout renders this once, inside its `TextsContext`. */
export function Toasts(): ReactNode {
  const { close } = useTexts();
  return (
    <div className="toasts" aria-live="polite">
      {useStore(toasts).map(({ id, message, action }) => (
        <div key={id} className={typeof message === "string" ? "toast" : "toast error"}>
          <span>{typeof message === "string" ? message : <ErrorText error={message} />}</span>
          {action && (
            <button
              type="button"
              className="button"
              onClick={() => {
                dismiss(id);
                action.run();
              }}
            >
              {action.label}
            </button>
          )}
          <button type="button" className="button quiet icon" aria-label={close} onClick={() => dismiss(id)}>
            <X />
          </button>
        </div>
      ))}
    </div>
  );
}
