import { createBrowserRouter } from "react-router";
import { Start } from "./account/start.tsx";
import { customerRoutes } from "./customer/routes.ts";
import { staffPages } from "./staff/pages.ts";
import { Crashed, NotFound } from "./ui/dead-ends.tsx";
import { Loading } from "./ui/states.tsx";

export const router = createBrowserRouter([
  {
    ErrorBoundary: Crashed,
    HydrateFallback: Loading,
    children: [
      { index: true, Component: Start },
      { path: "sign-in", lazy: async () => ({ Component: (await import("./account/sign-in-page.tsx")).SignInPage }) },
      { path: "setup", lazy: async () => ({ Component: (await import("./account/setup-page.tsx")).SetupPage }) },
      {
        path: "staff",
        lazy: async () => ({ Component: (await import("./staff/shell/layout.tsx")).StaffLayout }),
        children: [
          ...staffPages.map(({ path, load }) => ({
            path,
            ErrorBoundary: Crashed,
            lazy: async () => ({ Component: await load() }),
          })),
          { path: "*", Component: NotFound },
        ],
      },
      { path: "archive", children: customerRoutes },
      { path: "*", Component: NotFound },
    ],
  },
]);
