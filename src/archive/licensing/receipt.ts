import { createHash } from "node:crypto";
import { html, raw } from "hono/html";
import { formatMoney } from "./money.ts";
import type { Order } from "./orders.ts";

export type ReceiptLanguage = "en" | "es";

const TEXTS = {
  en: {
    title: "Licence receipt",
    order: "Order",
    seller: "Licensor",
    buyer: "Licensee",
    placed: "Ordered",
    paid: "Paid",
    reference: "Reference",
    licence: "Licence",
    credit: "Credit",
    restrictions: "Restrictions",
    price: "Price",
    net: "Subtotal",
    tax: "Tax",
    total: "Total",
  },
  es: {
    title: "Recibo de licencia",
    order: "Pedido",
    seller: "Licenciante",
    buyer: "Licenciatario",
    placed: "Fecha del pedido",
    paid: "Fecha de pago",
    reference: "Referencia",
    licence: "Licencia",
    credit: "Crédito",
    restrictions: "Restricciones",
    price: "Precio",
    net: "Subtotal",
    tax: "Impuestos",
    total: "Total",
  },
} satisfies Record<ReceiptLanguage, Record<string, string>>;

const STYLE = `body{font:15px/1.5 system-ui,sans-serif;color:#111;background:#fff;max-width:44rem;margin:2rem auto;padding:0 1rem}
h1{font-size:1.5rem}h2{font-size:1.05rem}section{border-top:1px solid #ccc;break-inside:avoid}
dl{display:grid;grid-template-columns:minmax(6rem,10rem) 1fr;gap:.3rem 1rem}dt{color:#555}
dd{margin:0;white-space:pre-line;overflow-wrap:anywhere}`;

/** The content security policy to serve it with. */
export const RECEIPT_POLICY = `default-src 'none'; style-src 'sha256-${createHash("sha256").update(STYLE).digest("base64")}'`;

/** One page that needs no other file, to keep or to print. */
export async function receiptPage(order: Order, language: ReceiptLanguage): Promise<string> {
  const texts = TEXTS[language];
  const money = (amount: number): string => formatMoney(amount, order.currency, language);
  const day = (time: number): string =>
    new Date(time).toLocaleDateString(language, { dateStyle: "long", timeZone: "UTC" });
  const percent = (rate: number): string =>
    (rate / 10_000).toLocaleString(language, { style: "percent", maximumFractionDigits: 2 });
  const facts = (pairs: [string, string | null][]): ReturnType<typeof html> =>
    html`<dl>${pairs.map(([name, value]) => (value ? html`<dt>${name}</dt><dd>${value}</dd>` : ""))}</dl>`;
  const lines = order.lines.map(
    (line) =>
      html`<section><h2>${line.title || line.itemId}</h2>${facts([
        [texts.reference, line.itemId],
        [texts.licence, `${line.licenceName}\n${line.terms}`],
        [texts.restrictions, line.usageTerms],
        [texts.credit, line.credit],
        [texts.price, money(line.price)],
        [texts.tax, `${money(line.tax)} (${percent(line.taxRate)})`],
      ])}</section>`,
  );
  const parties = facts([
    [texts.seller, order.seller],
    [texts.buyer, [order.billingName, order.billingAddress, order.taxId].filter(Boolean).join("\n")],
    [texts.placed, day(order.placedAt)],
    [texts.paid, order.paidAt === null ? null : day(order.paidAt)],
    [texts.reference, order.paymentReference],
  ]);
  const totals = facts([
    [texts.net, money(order.net)],
    [texts.tax, money(order.tax)],
    [texts.total, money(order.total)],
  ]);
  const title = `${texts.title} · ${texts.order} ${order.key}`;
  return String(
    await html`<!doctype html><html lang="${language}"><meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1"><title>${title}</title><style>${raw(STYLE)}</style>
<main><h1>${title}</h1>${parties}${lines}<section>${totals}</section></main></html>`,
  );
}
