import { Plus, Stamp } from "lucide-react";
import { type ReactNode, useState } from "react";
import { useAction, useApi } from "../api/hooks.ts";
import type { Output, Route } from "../api/routes.ts";
import { FormDialog } from "../ui/dialog.tsx";
import { Check, SelectField, TextArea, TextField } from "../ui/field.tsx";
import { formatMoney, minorDigits } from "../ui/money.ts";
import { Page } from "../ui/page.tsx";
import { Empty, Loaded } from "../ui/states.tsx";

type LicenceType = Output<"GET /api/licence-types">["types"][number];

function LicenceDialog({ type, onClose }: { type: Partial<LicenceType>; onClose: () => void }): ReactNode {
  const [currency, setCurrency] = useState(type.currency ?? "EUR");
  const options = { refreshes: ["GET /api/licence-types"] as Route[], onSuccess: onClose, inline: true };
  const add = useAction("POST /api/licence-types", options);
  const change = useAction("PUT /api/licence-types/{key}", options);
  const { key } = type;
  const unit = 10 ** minorDigits(currency);
  const save = ({ name, terms, price, tax, offered }: Record<string, string>): void => {
    const body = {
      name,
      terms,
      currency,
      price: Math.round(Number(price) * unit),
      taxRate: Math.round(Number(tax) * 100),
      offered: Boolean(offered),
    };
    if (key === undefined) add.mutate({ body });
    else change.mutate({ params: { key }, body });
  };
  return (
    <FormDialog
      title={key === undefined ? "Add a licence type" : "Edit a licence type"}
      action="Save"
      request={key === undefined ? add : change}
      onSubmit={save}
      onClose={onClose}
    >
      <TextField label="Name" name="name" defaultValue={type.name} maxLength={100} required />
      <TextArea
        label="Terms"
        hint="What the customer may do with the picture, where, and for how long."
        name="terms"
        defaultValue={type.terms}
        maxLength={10_000}
        required
      />
      <TextField
        label="Price before tax"
        name="price"
        type="number"
        min={0}
        step={1 / unit}
        defaultValue={type.price === undefined ? "" : type.price / 10 ** minorDigits(type.currency ?? currency)}
        required
      />
      <SelectField label="Currency" value={currency} onChange={({ target }) => setCurrency(target.value)}>
        {Intl.supportedValuesOf("currency").map((code) => (
          <option key={code}>{code}</option>
        ))}
      </SelectField>
      <TextField
        label="Tax, in percent"
        name="tax"
        type="number"
        min={0}
        max={100}
        step={0.01}
        defaultValue={(type.taxRate ?? 0) / 100}
        required
      />
      <Check label="Offer it to customers" name="offered" defaultChecked={type.offered ?? true} />
    </FormDialog>
  );
}

export function LicencesPage(): ReactNode {
  const [editing, setEditing] = useState<Partial<LicenceType>>();
  const types = useApi("GET /api/licence-types");
  const last = types.data?.types.at(-1);
  const add = (
    <button
      type="button"
      className="button primary"
      onClick={() => setEditing({ currency: last?.currency, taxRate: last?.taxRate })}
    >
      <Plus />
      Add a licence type
    </button>
  );
  return (
    <Page
      title="Licence types"
      lead="Each is offered for every published picture that does not restrict its own use. An order keeps the price and terms that it was placed at."
      actions={add}
      width="narrow"
    >
      <Loaded query={types}>
        {(loaded) =>
          loaded.types.length === 0 ? (
            <Empty icon={Stamp} title="Nothing is for sale yet">
              Add a type, such as editorial use on one website.
            </Empty>
          ) : (
            loaded.types.map((type) => (
              <section key={type.key} className="card stack tight">
                <div className="row spread">
                  <h2>
                    {type.name} {!type.offered && <span className="badge">Not offered</span>}
                  </h2>
                  <div className="row">
                    <strong>{formatMoney(type.price, type.currency)}</strong>
                    {type.taxRate > 0 && <span className="soft">plus {type.taxRate / 100}% tax</span>}
                    <button
                      type="button"
                      className="button"
                      aria-label={`Edit: ${type.name}`}
                      onClick={() => setEditing(type)}
                    >
                      Edit
                    </button>
                  </div>
                </div>
                <p className="soft">{type.terms}</p>
              </section>
            ))
          )
        }
      </Loaded>
      {editing && <LicenceDialog type={editing} onClose={() => setEditing(undefined)} />}
    </Page>
  );
}
