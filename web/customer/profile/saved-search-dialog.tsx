import type { ReactNode } from "react";
import { useAction } from "../../api/hooks.ts";
import type { Route } from "../../api/routes.ts";
import { FormDialog } from "../../ui/dialog.tsx";
import { TextField } from "../../ui/field.tsx";
import { toast } from "../../ui/toasts.tsx";
import { useWords } from "../words/language.tsx";

/** The routes whose answers follow from the profile. */
export const PERSONAL: Route[] = ["GET /api/archive/profile", "GET /api/archive/home", "GET /api/archive/search"];

interface SavedSearchDialogProps {
  /** With a key it is changed, without one added. */
  search: { key?: number; label: string; query: string };
  onClose: () => void;
}

export function SavedSearchDialog({ search, onClose }: SavedSearchDialogProps): ReactNode {
  const words = useWords();
  const onSuccess = (): void => {
    onClose();
    toast(words.saved);
  };
  const options = { refreshes: PERSONAL, onSuccess, inline: true };
  const add = useAction("POST /api/archive/profile/searches", options);
  const change = useAction("PUT /api/archive/profile/searches/{key}", options);
  const { key } = search;
  const save = ({ label, query }: Record<string, string>): void =>
    key === undefined
      ? add.mutate({ body: { label, query } })
      : change.mutate({ params: { key }, body: { label, query } });
  return (
    <FormDialog
      title={words.savedSearch}
      action={words.save}
      request={key === undefined ? add : change}
      onSubmit={save}
      onClose={onClose}
    >
      <TextField
        label={words.label}
        name="label"
        defaultValue={search.label.slice(0, 80)}
        maxLength={80}
        autoComplete="off"
        required
      />
      <TextField
        label={words.keywords}
        hint={words.syntaxHint}
        name="query"
        defaultValue={search.query}
        maxLength={500}
        autoComplete="off"
        required
      />
    </FormDialog>
  );
}
