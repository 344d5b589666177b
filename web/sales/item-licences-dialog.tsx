import { type ReactNode, useState } from "react";
import { useAction, useApi } from "../api/hooks.ts";
import { FormDialog } from "../ui/dialog.tsx";
import { Check } from "../ui/field.tsx";
import { formatMoney } from "../ui/money.ts";
import { Loaded } from "../ui/states.tsx";

const ROUTE = "GET /api/publishing/items/{key}/licences";

export function ItemLicencesDialog({
  item,
  onClose,
}: {
  item: { key: number; title: string };
  onClose: () => void;
}): ReactNode {
  const params = { key: item.key };
  const stored = useApi(ROUTE, { params });
  const types = useApi("GET /api/licence-types").data?.types.filter(({ offered }) => offered) ?? [];
  const [edited, setEdited] = useState<number[] | null>();
  const save = useAction("PUT /api/publishing/items/{key}/licences", {
    refreshes: [ROUTE],
    onSuccess: onClose,
    inline: true,
  });
  const chosen = edited === undefined ? (stored.data?.chosen ?? null) : edited;
  return (
    <FormDialog
      title="Licences for this item"
      action="Save"
      request={save}
      disabled={!stored.data}
      onSubmit={() => save.mutate({ params, body: { chosen } })}
      onClose={onClose}
    >
      <p className="soft clamp">{item.title}</p>
      <Loaded query={stored}>
        {({ usageTerms, deliverable }) => (
          <>
            {usageTerms && <p className="notice warning">Its metadata restricts its use: {usageTerms}</p>}
            {!deliverable && <p className="notice warning">Its original cannot be read, so it is not for sale.</p>}
            <Check
              type="radio"
              name="how"
              label={usageTerms ? "Not for sale" : "Every licence type that is offered"}
              checked={chosen === null}
              onChange={() => setEdited(null)}
            />
            <Check
              type="radio"
              name="how"
              label="Only these"
              hint="With none ticked, it is not for sale."
              checked={chosen !== null}
              onChange={() => setEdited([])}
            />
            {chosen && (
              <fieldset className="card stack tight" aria-label="Licence types">
                {types.length === 0 && <p className="soft">No licence type is offered yet.</p>}
                {types.map(({ key, name, price, currency }) => (
                  <Check
                    key={key}
                    label={`${name}, ${formatMoney(price, currency)}`}
                    checked={chosen.includes(key)}
                    onChange={({ target }) =>
                      setEdited(target.checked ? [...chosen, key] : chosen.filter((other) => other !== key))
                    }
                  />
                ))}
              </fieldset>
            )}
          </>
        )}
      </Loaded>
    </FormDialog>
  );
}
