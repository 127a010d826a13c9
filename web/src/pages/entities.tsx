import type { Entity, Listed } from "../answers";
import { useAnswer } from "../api";
import { EntityCard } from "../parts/entity-card";
import { SearchBox } from "../parts/fields";
import { Await, Empty, More } from "../parts/states";
import { link, type Route, useSettled, useTitle } from "../route";

function NoEntities({ name }: { name: string }) {
  return name ? (
    <Empty icon="search" title={`Nothing is called “${name}”`}>
      <a href={link("search", "", { q: name })}>Search the documents for it</a>
    </Empty>
  ) : (
    <Empty icon="entities" title="No people or things yet">
      <p>
        They come from sentences such as “I moved to Leeds”. <a href={link("sources")}>Sources</a> shows what
        is still being read.
      </p>
    </Empty>
  );
}

export function EntitiesPage({ params }: Route) {
  useTitle("Entities");
  const name = useSettled(params.q ?? "").trim();
  const k = Number(params.k) || 48;
  const found = useAnswer<Listed & { entities: Entity[] }>("entities", { name, k });
  return (
    <div class="page">
      <header class="heading">
        <div>
          <h1>Entities</h1>
          <p>The people, places and things that your sources tell of.</p>
        </div>
        <SearchBox label="Find by name" params={params} />
      </header>
      <Await loaded={found}>
        {({ entities, truncated }) => (
          <>
            {entities.length === 0 && <NoEntities name={name} />}
            <div class="cards">
              {entities.map((entity) => (
                <EntityCard key={entity.id} entity={entity} />
              ))}
            </div>
            <More k={k} truncated={truncated} />
          </>
        )}
      </Await>
    </div>
  );
}
