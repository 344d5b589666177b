import { ShoppingBasket } from "lucide-react";
import type { ReactNode } from "react";
import { Link, useNavigate } from "react-router";
import { useUser } from "../../account/session.ts";
import { refresh, useAction, useApi } from "../../api/hooks.ts";
import { submitted, TextArea, TextField } from "../../ui/field.tsx";
import { Page } from "../../ui/page.tsx";
import { Empty, Loaded, Problem } from "../../ui/states.tsx";
import { useWords } from "../words/language.tsx";
import { Lines } from "./lines.tsx";

function Checkout({ token }: { token: string }): ReactNode {
  const words = useWords();
  const navigate = useNavigate();
  const name = useUser()?.name;
  const order = useAction("POST /api/archive/orders", {
    inline: true,
    onSuccess: ({ key }) => navigate(`/archive/orders/${key}`),
  });
  const place = ({ billingName, billingAddress, taxId }: Record<string, string>): void => {
    // After a refusal too, which is how changed prices come to be shown.
    void order
      .mutateAsync({ body: { basketToken: token, billingName, billingAddress, taxId } })
      .catch(() => {})
      .then(() => refresh("GET /api/archive/basket"));
  };
  return (
    <Loaded query={useApi("GET /api/archive/orders", { query: { limit: 1 } })}>
      {({ orders: [last] }) => (
        <form className="card stack" onSubmit={submitted(place)}>
          <h2>{words.billing}</h2>
          <TextField
            label={words.billingName}
            name="billingName"
            defaultValue={last?.billingName ?? name}
            maxLength={200}
            autoComplete="organization"
            required
          />
          <TextArea
            label={words.billingAddress}
            name="billingAddress"
            defaultValue={last?.billingAddress}
            maxLength={1000}
            autoComplete="street-address"
            required
          />
          <TextField label={words.taxId} name="taxId" defaultValue={last?.taxId} maxLength={50} />
          <p className="soft small">{words.invoiceNote}</p>
          <Problem error={order.error} />
          <button type="submit" className="button primary" disabled={order.isPending}>
            {words.placeOrder}
          </button>
        </form>
      )}
    </Loaded>
  );
}

export function BasketPage(): ReactNode {
  const words = useWords();
  const remove = useAction("DELETE /api/archive/basket/{key}", { refreshes: ["GET /api/archive/basket"] });
  const browse = (
    <Link className="button" to="/archive/search">
      {words.searchPlaceholder}
    </Link>
  );
  return (
    <Page title={words.basket}>
      <Loaded query={useApi("GET /api/archive/basket")}>
        {({ unavailable, currency, token, ...basket }) => (
          <>
            {unavailable > 0 && <p className="notice warning">{words.unavailable(unavailable)}</p>}
            {currency === null ? (
              <Empty icon={ShoppingBasket} title={words.emptyBasket} action={browse} />
            ) : (
              <div className="checkout">
                <Lines
                  {...basket}
                  currency={currency}
                  actions={({ itemKey, title }) => (
                    <button
                      type="button"
                      className="button"
                      aria-label={`${words.remove}: ${title}`}
                      onClick={() => remove.mutate({ params: { key: itemKey } })}
                    >
                      {words.remove}
                    </button>
                  )}
                />
                <Checkout token={token} />
              </div>
            )}
          </>
        )}
      </Loaded>
    </Page>
  );
}
