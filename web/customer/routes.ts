import type { ComponentType } from "react";
import type { RouteObject } from "react-router";
import { Crashed, NotFound } from "../ui/dead-ends.tsx";

function page(path: string | undefined, load: () => Promise<ComponentType>, children?: RouteObject[]): RouteObject {
  return { path, children, ErrorBoundary: Crashed, lazy: async () => ({ Component: await load() }) };
}

/** The customers' pages, under /archive. */
export const customerRoutes: RouteObject[] = [
  page(undefined, async () => (await import("./words/language.tsx")).InLanguage, [
    page("sign-in", async () => (await import("./shell/entrance.tsx")).SignInPage),
    page("register", async () => (await import("./shell/entrance.tsx")).RegisterPage),
    page(undefined, async () => (await import("./shell/layout.tsx")).CustomerLayout, [
      { index: true, lazy: async () => ({ Component: (await import("./home-page.tsx")).HomePage }) },
      page("search", async () => (await import("./search/search-page.tsx")).SearchPage),
      page("by-picture", async () => (await import("./search/picture-page.tsx")).PicturePage),
      page("items/:key", async () => (await import("./item/item-page.tsx")).ItemPage),
      page("profile", async () => (await import("./profile/profile-page.tsx")).ProfilePage),
      page("basket", async () => (await import("./orders/basket-page.tsx")).BasketPage),
      page("orders", async () => (await import("./orders/orders-page.tsx")).OrdersPage),
      page("orders/:key", async () => (await import("./orders/order-page.tsx")).OrderPage),
      { path: "*", Component: NotFound },
    ]),
  ]),
];
