import { Check as Tick } from "lucide-react";
import { type ReactNode, useState } from "react";
import { Link } from "react-router";
import { useAction, useApi } from "../../api/hooks.ts";
import type { Output } from "../../api/routes.ts";
import { submitted } from "../../ui/field.tsx";
import { formatMoney } from "../../ui/money.ts";
import { Problem } from "../../ui/states.tsx";
import { useWords } from "../words/language.tsx";

interface LicenceChoiceProps {
  itemKey: number;
  licences: Output<"GET /api/archive/items/{key}">["licences"];
}

export function LicenceChoice({ itemKey, licences }: LicenceChoiceProps): ReactNode {
  const words = useWords();
  const inBasket = useApi("GET /api/archive/basket").data?.lines.find((line) => line.itemKey === itemKey)?.licenceKey;
  const [picked, setPicked] = useState<number>();
  const add = useAction("PUT /api/archive/basket/{key}", { refreshes: ["GET /api/archive/basket"], inline: true });
  if (licences.length === 0) return <p className="notice">{words.notForSale}</p>;
  const licenceKey = picked ?? inBasket ?? licences[0].key;
  return (
    <form
      className="card stack"
      onSubmit={submitted(() => add.mutate({ params: { key: itemKey }, body: { licenceKey } }))}
    >
      <fieldset className="stack tight">
        <legend>{words.chooseLicence}</legend>
        {licences.map(({ key, name, terms, price, currency, taxRate }) => (
          <label key={key} className="licence-option">
            <input type="radio" name="licence" checked={key === licenceKey} onChange={() => setPicked(key)} />
            <strong>{name}</strong>
            <span className="number">
              <strong>{formatMoney(price, currency, words.language)}</strong>{" "}
              {taxRate > 0 && <span className="soft small">{words.plusTax}</span>}
            </span>
            <span className="soft small licence-terms">{terms}</span>
          </label>
        ))}
      </fieldset>
      <Problem error={add.error} />
      {inBasket === licenceKey ? (
        <Link className="button" to="/archive/basket">
          <Tick />
          {words.inBasket}
        </Link>
      ) : (
        <button type="submit" className="button primary" disabled={add.isPending}>
          {words.addToBasket}
        </button>
      )}
      <p className="soft small">{words.previewNote}</p>
    </form>
  );
}
