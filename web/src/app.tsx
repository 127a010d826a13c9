import type { FunctionComponent } from "preact";
import { useEffect, useState } from "preact/hooks";
import { CanWrite, health, setToken, useLoaded } from "./api";
import { DocumentPage } from "./pages/document";
import { EntitiesPage } from "./pages/entities";
import { EntityPage } from "./pages/entity";
import { ReviewPage } from "./pages/review";
import { SearchPage } from "./pages/search";
import { SkillsPage } from "./pages/skills";
import { SourcesPage } from "./pages/sources";
import { Icon } from "./parts/icon";
import { Shell } from "./parts/shell";
import { Empty } from "./parts/states";
import { link, type Route, useRoute } from "./route";

const tabs = ["search", "entities", "skills", "sources", "review"] as const;

const pages = new Map<string, [tab: (typeof tabs)[number], FunctionComponent<Route>]>([
  ["", ["search", SearchPage]],
  ["search", ["search", SearchPage]],
  ["document", ["search", DocumentPage]],
  ["entities", ["entities", EntitiesPage]],
  ["entity", ["entities", EntityPage]],
  ["skills", ["skills", SkillsPage]],
  ["sources", ["sources", SourcesPage]],
  ["review", ["review", ReviewPage]],
]);

function NoPage() {
  return (
    <Empty icon="search" title="There is no such page">
      <a href={link("search")}>Go to search</a>
    </Empty>
  );
}

function TokenForm({ wasWrong }: { wasWrong: boolean }) {
  const [token, setTyped] = useState("");
  const submit = (event: Event) => {
    event.preventDefault();
    setToken(token.trim());
    location.reload();
  };
  return (
    <Empty icon="lock" title="This server needs its token">
      <p role={wasWrong ? "alert" : undefined}>
        {wasWrong ? "That token was refused." : "It is kept until you close this tab."}
      </p>
      <form class="row" onSubmit={submit}>
        <input
          type="password"
          aria-label="Token"
          required
          pattern="[ -~]+"
          value={token}
          onInput={(event) => setTyped(event.currentTarget.value)}
        />
        <button class="primary">Open</button>
      </form>
    </Empty>
  );
}

export function App() {
  const route = useRoute();
  const [refusal, setRefusal] = useState<{ wasWrong: boolean }>();
  useEffect(() => {
    addEventListener("unauthorised", (event) =>
      setRefusal({ wasWrong: (event as CustomEvent).detail !== null }),
    );
  }, []);
  const server = useLoaded("", health);
  const [current, Page] = pages.get(route.page) ?? [undefined, NoPage];
  const navigation = (
    <nav aria-label="Pages">
      {tabs.map((tab) => (
        <a key={tab} href={link(tab)} aria-current={tab === current ? "page" : undefined}>
          <Icon name={tab} />
          {tab.charAt(0).toUpperCase() + tab.slice(1)}
        </a>
      ))}
    </nav>
  );
  return (
    <CanWrite.Provider value={server.answer?.allow_write ?? false}>
      <Shell navigation={navigation} place={route.page === "entity" ? route.id : route.page}>
        {refusal ? <TokenForm {...refusal} /> : !server.loading && <Page {...route} />}
      </Shell>
    </CanWrite.Provider>
  );
}
