import { type ReactNode, useState } from "react";
import { useNavigate } from "react-router";
import { useApi } from "../../api/hooks.ts";
import { FormDialog } from "../../ui/dialog.tsx";
import { Check, SelectField, TextField } from "../../ui/field.tsx";
import { useWords } from "../words/language.tsx";
import { DateFields } from "./date-fields.tsx";
import { type SearchState, searchUrl } from "./search-url.ts";

/** Figure 3 of Gómez Hidalgo et al., with the fields of its Figure 1. */
export function AdvancedSearch({ start, onClose }: { start: SearchState; onClose: () => void }): ReactNode {
  const words = useWords();
  const navigate = useNavigate();
  const categories = useApi("GET /api/archive/categories");
  const profile = useApi("GET /api/archive/profile").data;
  const [category, setCategory] = useState(start.category);
  const [saved, setSaved] = useState(start.saved);
  const tops = categories.data?.categories ?? [];
  const top = tops.find(({ key, children }) => key === category || children.some((child) => child.key === category));
  const options = (list: readonly { key: number; name: string }[], blank: string): ReactNode => (
    <>
      <option value="">{blank}</option>
      {list.map(({ key, name }) => (
        <option key={key} value={key}>
          {name}
        </option>
      ))}
    </>
  );
  const search = ({ q, creator, place, from, to, mine }: Record<string, string>): void => {
    navigate(searchUrl({ ...start, q, category, saved, creator, place, from, to, mine: mine ? "true" : undefined }));
    onClose();
  };
  return (
    <FormDialog
      title={words.advancedSearch}
      action={words.search}
      request={{ isPending: false, error: categories.error }}
      onSubmit={search}
      onClose={onClose}
    >
      <TextField
        label={words.keywords}
        hint={words.syntaxHint}
        name="q"
        defaultValue={start.q}
        maxLength={500}
        autoComplete="off"
      />
      <div className="field-pair">
        <SelectField
          label={words.category}
          value={top?.key ?? ""}
          onChange={({ target }) => setCategory(Number(target.value) || undefined)}
        >
          {options(tops, words.any)}
        </SelectField>
        <SelectField
          label={words.subcategory}
          value={top && top.key !== category ? category : ""}
          disabled={!top?.children.length}
          onChange={({ target }) => setCategory(Number(target.value) || top?.key)}
        >
          {options(top?.children ?? [], words.any)}
        </SelectField>
      </div>
      <Check
        label={words.onlyMine}
        hint={profile?.categories.length === 0 && words.noneChosen}
        name="mine"
        defaultChecked={start.mine !== undefined}
        disabled={!profile?.categories.length}
      />
      <SelectField
        label={words.savedSearch}
        value={saved ?? ""}
        disabled={!profile?.searches.length}
        onChange={({ target }) => setSaved(Number(target.value) || undefined)}
      >
        {options(profile?.searches.map(({ key, label }) => ({ key, name: label })) ?? [], words.none)}
      </SelectField>
      <div className="field-pair">
        <TextField label={words.creator} name="creator" defaultValue={start.creator} autoComplete="off" />
        <TextField label={words.place} name="place" defaultValue={start.place} autoComplete="off" />
      </div>
      <DateFields state={start} />
      <p className="soft">{words.allMustHold}</p>
    </FormDialog>
  );
}
