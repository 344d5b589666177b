import { useInfiniteQuery } from "@tanstack/react-query";
import { ReceiptText } from "lucide-react";
import { type ReactNode, useState } from "react";
import { api, urlOf } from "../api/client.ts";
import { useAction } from "../api/hooks.ts";
import type { Output, Route } from "../api/routes.ts";
import { FormDialog } from "../ui/dialog.tsx";
import { TextField } from "../ui/field.tsx";
import { formatMoney } from "../ui/money.ts";
import { Page } from "../ui/page.tsx";
import { ShowMore } from "../ui/show-more.tsx";
import { Empty, Loaded } from "../ui/states.tsx";
import { useUrlState } from "../ui/url-state.ts";

type Order = Output<"GET /api/orders">["orders"][number];

const STATES = { unpaid: "Awaiting payment", paid: "Paid", cancelled: "Cancelled" } as const;

function OrderCard({ order }: { order: Order }): ReactNode {
  const { key, state, currency } = order;
  const [asking, setAsking] = useState<"payment" | "cancellation">();
  const close = (): void => setAsking(undefined);
  const options = { refreshes: ["GET /api/orders", "GET /api/sales"] as Route[], onSuccess: close, inline: true };
  const pay = useAction("POST /api/orders/{key}/payment", options);
  const cancel = useAction("POST /api/orders/{key}/cancellation", options);
  const total = formatMoney(order.total, currency);
  const day = (time: number): string => new Date(time).toLocaleDateString("en", { dateStyle: "medium" });
  return (
    <section className="card stack tight" aria-label={`Order ${key}`}>
      <div className="row spread">
        <h2>
          Order {key} <span className="badge">{STATES[state]}</span>
        </h2>
        <span>
          <strong>{total}</strong> <span className="soft">with {formatMoney(order.tax, currency)} tax</span>
        </span>
      </div>
      <p>
        {[order.billingName, order.billingAddress.replaceAll("\n", ", "), order.taxId, order.email || "account deleted"]
          .filter(Boolean)
          .join(" · ")}
      </p>
      <ul className="soft">
        {order.lines.map((line) => (
          <li key={line.key}>
            {line.title || line.itemId} · {line.licenceName} · {formatMoney(line.price, currency)}
          </li>
        ))}
      </ul>
      <div className="row spread">
        <p className="soft small">
          {[`Ordered ${day(order.placedAt)}`, order.paidAt && `paid ${day(order.paidAt)}`, order.paymentReference]
            .filter(Boolean)
            .join(", ")}
        </p>
        <div className="row">
          {state !== "cancelled" && (
            <button type="button" className="button quiet" onClick={() => setAsking("cancellation")}>
              Cancel order
            </button>
          )}
          {state === "paid" && (
            <a
              className="button"
              href={urlOf("GET /api/orders/{key}/receipt", { params: { key } })}
              target="_blank"
              rel="noreferrer"
            >
              Receipt
            </a>
          )}
          {state === "unpaid" && (
            <button type="button" className="button primary" onClick={() => setAsking("payment")}>
              Mark as paid
            </button>
          )}
        </div>
      </div>
      {asking === "payment" && (
        <FormDialog
          title={`Has ${total} arrived for order ${key}?`}
          action="Yes, it is paid"
          request={pay}
          onSubmit={({ reference }) => pay.mutate({ params: { key }, body: { reference } })}
          onClose={close}
        >
          <p>The customer can then download the originals.</p>
          <TextField
            label="Payment reference (optional)"
            hint="It is shown on the receipt."
            name="reference"
            maxLength={200}
          />
        </FormDialog>
      )}
      {asking === "cancellation" && (
        <FormDialog
          title={`Cancel order ${key}?`}
          action="Yes, cancel the order"
          danger
          request={cancel}
          onSubmit={() => cancel.mutate({ params: { key } })}
          onClose={close}
        >
          <p>
            {state === "paid"
              ? "Its downloads end and it leaves the sales. Refund the payment yourself."
              : "It can then no longer be paid."}
          </p>
        </FormDialog>
      )}
    </section>
  );
}

export function OrdersPage(): ReactNode {
  const [url, update] = useUrlState<"state">();
  const states = Object.keys(STATES) as Order["state"][];
  const state = states.find((one) => one === url.state);
  const orders = useInfiniteQuery({
    queryKey: ["GET /api/orders", state],
    queryFn: ({ pageParam, signal }) => api("GET /api/orders", { query: { state, before: pageParam } }, { signal }),
    initialPageParam: undefined as number | undefined,
    getNextPageParam: ({ next }) => next,
  });
  const tabs = (
    <div className="tabs">
      {[undefined, ...states].map((one) => (
        <button key={one ?? ""} type="button" aria-pressed={one === state} onClick={() => update({ state: one })}>
          {one ? STATES[one] : "All"}
        </button>
      ))}
    </div>
  );
  return (
    <Page title="Orders" lead="Send the invoice, and mark the order when its payment arrives." actions={tabs}>
      <Loaded query={orders}>
        {({ pages }) =>
          pages[0].orders.length === 0 ? (
            <Empty icon={ReceiptText} title="No orders here" />
          ) : (
            pages.flatMap((page) => page.orders).map((order) => <OrderCard key={order.key} order={order} />)
          )
        }
      </Loaded>
      <ShowMore query={orders} />
    </Page>
  );
}
