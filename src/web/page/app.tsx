/** The frame around every view, and which view an address leads to. @module */
import type { JSX } from "preact";
import { useLayoutEffect, useState } from "preact/hooks";
import type { Overview } from "../api/overview.ts";
import { useSharedValue } from "./shared_value.ts";
import { useData, useKeys, useTitle } from "./hooks.ts";
import { Empty, Loaded, Message } from "./parts/basics.tsx";
import { Icon } from "./parts/icon.tsx";
import { NoticeBar } from "./parts/notice_bar.tsx";
import { Shortcuts } from "./parts/shortcuts.tsx";
import { jobs } from "./polling.ts";
import { connection } from "./requests.ts";
import { followLink, go, useAddress } from "./router.ts";
import { switchTheme } from "./theme.ts";
import { Candidate } from "./views/candidate.tsx";
import { Candidates } from "./views/candidates.tsx";
import { Draft } from "./views/draft.tsx";
import { Drafts } from "./views/drafts.tsx";
import { History } from "./views/history.tsx";
import { Rules } from "./views/rules.tsx";
import { Skill } from "./views/skill.tsx";
import { Skills } from "./views/skills.tsx";
import { Start } from "./views/start.tsx";

const SECTIONS = [
  { name: "start", label: "Start", href: "/start" },
  { name: "candidates", label: "Candidates", href: "/", count: "ready" },
  { name: "drafts", label: "Drafts", href: "/drafts", count: "drafts" },
  { name: "skills", label: "Skills", href: "/skills" },
  { name: "history", label: "History", href: "/history", count: "held" },
  { name: "rules", label: "Rules", href: "/rules" },
] as const;

function NotFound() {
  useTitle("No such page");
  return (
    <Empty title="There is no such page" main>
      <a href="/">Go to the candidates.</a>
    </Empty>
  );
}

function View({ section, id, overview }: { section: string; id?: string; overview: Overview }) {
  if (section === "start") return <Start overview={overview} />;
  if (section === "history") return <History commit={id} held={overview.held} />;
  if (section === "drafts") return id ? <Draft key={id} id={id} /> : <Drafts />;
  if (section === "skills") return id ? <Skill key={id} id={id} /> : <Skills />;
  if (section === "rules") return <Rules />;
  if (section !== "candidates") return <NotFound />;
  if (id) return <Candidate key={id} id={id} />;
  if (overview.candidates > 0) return <Candidates overview={overview} />;
  return (
    <Empty title="No candidates yet" main>
      <a href="/start">Start with your history.</a>
    </Empty>
  );
}

function Navigation({ section, overview }: { section: string; overview?: Overview }) {
  return (
    <nav aria-label="Sections">
      {SECTIONS.map((each) => {
        const count = "count" in each && overview?.[each.count];
        return (
          <a key={each.name} href={each.href} aria-current={each.name === section && "page"}>
            {each.label}
            {!!count && (
              <span class={`count ${each.count}`}>
                {count}
                <span class="unseen">{` ${each.count}`}</span>
              </span>
            )}
          </a>
        );
      })}
    </nav>
  );
}

export function App(): JSX.Element {
  const { path } = useAddress();
  const [, named, id] = path.split("/");
  const section = named || "candidates";
  const overview = useData<Overview>("overview");
  // A first visit lands on the guided path.
  useLayoutEffect(() => {
    if (path === "/" && overview.data?.candidates === 0) go("/start", { replace: true });
  }, [!overview.data]);
  const link = useSharedValue(connection);
  const running = useSharedValue(jobs).find(({ state, view }) =>
    state === "running" && view !== path
  );
  const [helps, setHelps] = useState(false);
  useKeys({
    ...Object.fromEntries(SECTIONS.map(({ href }, place) => [place, () => go(href)])),
    "?": () => setHelps(true),
  });
  return (
    <div onClick={followLink}>
      <header class="bar">
        <a class="skip" href="#view">Skip to the content</a>
        <a class="brand" href="/" aria-label="skill-ledger">
          <img src="/icon.svg" alt="" width={20} height={20} />
          <span>skill-ledger</span>
        </a>
        <Navigation section={section} overview={overview.data} />
        {running && (
          <a class="running" href={running.view}>
            <span class="spinner" />
            {running.title}
          </a>
        )}
        <button
          type="button"
          class="quiet keys"
          aria-label="Keyboard shortcuts"
          onClick={() => setHelps(true)}
        >
          <Icon name="keys" />
        </button>
        <button
          type="button"
          class="quiet"
          aria-label="Switch between light and dark"
          onClick={switchTheme}
        >
          <Icon name="theme" />
        </button>
      </header>
      <main id="view" tabIndex={-1}>
        {link === "lost" && overview.data && (
          <p class="problem" role="alert">
            <Message text="The server has stopped. Start it again with `skill-ledger web`." />
          </p>
        )}
        {link === "locked"
          ? (
            <Empty title="This page needs its token" main>
              Open the URL that <code>skill-ledger web</code> printed. Each start makes a new one.
            </Empty>
          )
          : (
            <Loaded from={overview}>
              {(data) => <View section={section} id={id} overview={data} />}
            </Loaded>
          )}
      </main>
      <NoticeBar />
      {helps && <Shortcuts onClose={() => setHelps(false)} />}
    </div>
  );
}
