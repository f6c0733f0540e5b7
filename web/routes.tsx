import { createRootRoute, createRoute, createRouter, Link, lazyRouteComponent as lazy } from "@tanstack/react-router";
import { t } from "./messages/common.ts";
import { AppFrame } from "./shell/app-frame.tsx";
import { ProjectFrame } from "./shell/project-frame.tsx";
import { Empty, ErrorNote, Loading } from "./ui/states.tsx";

const root = createRootRoute({
  component: AppFrame,
  validateSearch: (search: Record<string, string | undefined>) => search,
});
const inRoot = { getParentRoute: () => root };
const project = createRoute({ ...inRoot, path: "projects/$project", component: ProjectFrame });
const inProject = { getParentRoute: () => project };
const AskView = lazy(() => import("./views/ask/ask-view.tsx"), "AskView");

const routeTree = root.addChildren([
  createRoute({ ...inRoot, path: "/", component: lazy(() => import("./views/start/start-view.tsx"), "StartView") }),
  createRoute({ ...inRoot, path: "ask", component: AskView }),
  createRoute({
    ...inRoot,
    path: "settings",
    component: lazy(() => import("./views/settings/settings-view.tsx"), "SettingsView"),
  }),
  project.addChildren([
    createRoute({
      ...inProject,
      path: "/",
      component: lazy(() => import("./views/refine/refine-view.tsx"), "RefineView"),
    }),
    createRoute({
      ...inProject,
      path: "papers",
      component: lazy(() => import("./views/papers/papers-view.tsx"), "PapersView"),
    }),
    createRoute({ ...inProject, path: "ask", component: AskView }),
    createRoute({
      ...inProject,
      path: "audit",
      component: lazy(() => import("./views/audit/audit-view.tsx"), "AuditView"),
    }),
  ]),
]);

export const createAppRouter = () =>
  createRouter({
    routeTree,
    defaultPreload: "intent",
    defaultPendingMinMs: 0,
    defaultPendingComponent: Loading,
    defaultErrorComponent: ({ error }) => <ErrorNote error={error} retry={() => location.reload()} />,
    defaultNotFoundComponent: () => (
      <Empty title={t.noSuchPage}>
        <Link to="/">{t.toProjects}</Link>
      </Empty>
    ),
    // Every value stays text. By default an id such as "12e4" would be read as JSON.
    parseSearch: (text) => Object.fromEntries(new URLSearchParams(text)),
    stringifySearch(search) {
      const text = new URLSearchParams(Object.entries(search).filter(([, value]) => value !== undefined)).toString();
      return text && `?${text}`;
    },
  });

declare module "@tanstack/react-router" {
  interface Register {
    router: ReturnType<typeof createAppRouter>;
  }
}
