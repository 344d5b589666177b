import type { ReactNode } from "react";
import { useAction, useApi } from "../api/hooks.ts";
import { Check, submitted, TextArea, TextField } from "../ui/field.tsx";
import { Page } from "../ui/page.tsx";
import { Loaded, Problem } from "../ui/states.tsx";
import { toast } from "../ui/toasts.tsx";

export function StorefrontPage(): ReactNode {
  const save = useAction("PATCH /api/storefront", {
    refreshes: ["GET /api/storefront", "GET /api/session", "GET /api/archive"],
    onSuccess: () => toast("Saved."),
    inline: true,
  });
  const submit = ({
    name,
    seller,
    paymentInstructions,
    registrationOpen,
    acrossLanguages,
    ...ticked
  }: Record<string, string>): void =>
    save.mutate({
      body: {
        name,
        seller,
        paymentInstructions,
        registrationOpen: Boolean(registrationOpen),
        acrossLanguages: Boolean(acrossLanguages),
        publicFields: Object.values(ticked),
      },
    });
  return (
    <Page title="Storefront" lead="What customers see of the archive, and who may become one." width="narrow">
      <Loaded query={useApi("GET /api/storefront")}>
        {(settings) => (
          <form className="card stack" onSubmit={submitted(submit)}>
            <Check
              label="Anyone may register as a customer"
              hint="Customers see all that is published."
              name="registrationOpen"
              defaultChecked={settings.registrationOpen}
            />
            <TextField
              label="Name of the archive"
              hint="It heads the customers' pages and is the watermark of previews."
              name="name"
              defaultValue={settings.name}
              maxLength={40}
              required
            />
            <TextArea
              label="Licensor"
              hint="Your name, address and tax number, for receipts."
              name="seller"
              defaultValue={settings.seller}
              maxLength={1000}
            />
            <TextArea
              label="How to pay"
              hint="Shown with an order until it is paid."
              name="paymentInstructions"
              defaultValue={settings.paymentInstructions}
              maxLength={2000}
            />
            <Check
              label="Search across languages"
              hint="Lets a Spanish query find an English caption. Items that are not in English have this already. It downloads 470 MB once, and reads every item again."
              name="acrossLanguages"
              defaultChecked={settings.acrossLanguages}
            />
            {settings.otherFields.length > 0 && (
              <fieldset className="stack tight">
                <legend>Other columns that customers see and filter by</legend>
                {settings.otherFields.map((field, at) => (
                  <Check
                    key={field}
                    label={field}
                    name={`field-${at}`}
                    value={field}
                    defaultChecked={settings.publicFields.includes(field)}
                  />
                ))}
              </fieldset>
            )}
            <Problem error={save.error} />
            <div className="row">
              <button type="submit" className="button primary" disabled={save.isPending}>
                Save
              </button>
            </div>
          </form>
        )}
      </Loaded>
    </Page>
  );
}
