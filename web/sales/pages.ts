import { ChartColumn, Globe, ReceiptText, Stamp, Store } from "lucide-react";
import type { StaffPage } from "../staff/pages.ts";

export const salesPages: StaffPage[] = [
  {
    path: "publishing",
    load: async () => (await import("./publishing-page.tsx")).PublishingPage,
    link: { label: "Publishing", icon: Globe, section: "Archive", key: "p" },
  },
  {
    path: "licences",
    load: async () => (await import("./licences-page.tsx")).LicencesPage,
    link: { label: "Licence types", icon: Stamp, section: "Archive", key: "l" },
  },
  {
    path: "orders",
    load: async () => (await import("./orders-page.tsx")).OrdersPage,
    link: { label: "Orders", icon: ReceiptText, section: "Archive", key: "b" },
  },
  {
    path: "sales",
    load: async () => (await import("./sales-page.tsx")).SalesPage,
    link: { label: "Sales", icon: ChartColumn, section: "Archive", key: "s" },
  },
  {
    path: "storefront",
    load: async () => (await import("./storefront-page.tsx")).StorefrontPage,
    link: { label: "Storefront", icon: Store, section: "Archive", adminOnly: true },
  },
];
