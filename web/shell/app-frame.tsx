import { Link, Outlet, useMatches, useParams } from "@tanstack/react-router";
import { useLayoutEffect, useState } from "react";
import { queryClient } from "../api/queries.ts";
import { useStored } from "../api/stored.ts";
import { setToken, useToken } from "../api/token.ts";
import icon from "../icon.svg";
import { t } from "../messages/common.ts";
import { LANGUAGES, language, switchLanguage } from "../messages/language.ts";
import { Button } from "../ui/button.tsx";
import { Select } from "../ui/field.tsx";
import { SignIn } from "./sign-in.tsx";

const activeOptions = { exact: true, includeSearch: false };
const PROJECT_VIEWS = [
  ["/projects/$project", t.refine],
  ["/projects/$project/papers", t.papers],
  ["/projects/$project/ask", t.ask],
  ["/projects/$project/audit", t.audit],
] as const;

function Navigation({ open }: { open: string | undefined }) {
  // Settings are visited in the middle of a project, so the way back stays in view.
  const inSettings = useMatches({ select: (matches) => matches.at(-1)?.routeId === "/settings" });
  const [project, setProject] = useState(open);
  if (!inSettings && project !== open) setProject(open);
  return (
    <nav aria-label={t.mainNavigation}>
      <Link to="/" activeOptions={activeOptions}>
        {t.projects}
      </Link>
      {project === undefined ? (
        <Link to="/ask">{t.ask}</Link>
      ) : (
        <>
          <span className="project-name">{project}</span>
          {PROJECT_VIEWS.map(([to, name]) => (
            <Link key={to} to={to} params={{ project }} activeOptions={activeOptions}>
              {name}
            </Link>
          ))}
        </>
      )}
      <Link to="/settings" className="last">
        {t.settings}
      </Link>
    </nav>
  );
}

function ThemeButton() {
  const [theme, setTheme] = useStored("theme", "");
  useLayoutEffect(() => {
    document.documentElement.style.colorScheme = theme;
  }, [theme]);
  function toggle() {
    const opposite = matchMedia("(prefers-color-scheme: dark)").matches ? "light" : "dark";
    setTheme(theme === opposite ? undefined : opposite);
  }
  return <Button kind="quiet" icon="moon" label={t.switchTheme} onClick={toggle} />;
}

function signOut() {
  setToken(undefined);
  queryClient.clear();
}

export function AppFrame() {
  const token = useToken();
  const { project } = useParams({ strict: false });
  return (
    <>
      <header className="top-bar">
        <a className="skip-link" href="#content">
          {t.skipToContent}
        </a>
        <span className="brand">
          <img src={icon} alt="" width={20} height={20} />
          Lumen
        </span>
        {token && <Navigation open={project} />}
        <div className="row preferences">
          <Select label={t.language} hideLabel options={LANGUAGES} value={language} onChange={switchLanguage} />
          <ThemeButton />
          {token && <Button kind="quiet" icon="leave" label={t.signOut} onClick={signOut} />}
        </div>
      </header>
      {token && project !== undefined ? (
        <Outlet key={`${token} ${project}`} />
      ) : (
        <main id="content" className="alone">
          {token ? <Outlet key={token} /> : <SignIn />}
        </main>
      )}
    </>
  );
}
