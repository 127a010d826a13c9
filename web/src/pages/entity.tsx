import { useState } from "preact/hooks";
import type { Entity, Fact, Listed } from "../answers";
import { useAnswer } from "../api";
import { words } from "../format";
import { EntityMeta } from "../parts/entity-card";
import { Evidence, FactMeta } from "../parts/evidence";
import { DateField } from "../parts/fields";
import { Neighbours } from "../parts/neighbours";
import { Await, Empty, More } from "../parts/states";
import { Timeline } from "../parts/timeline";
import { link, type Route, setParams, useTitle } from "../route";

/** Each fact with its rivals, once. */
function disagreementsIn(facts: Fact[]): Fact[][] {
  const seen = new Set<Fact>();
  return facts.flatMap((fact) => {
    if (seen.has(fact)) return [];
    const sides = [fact, ...facts.filter((other) => fact.contradicts.includes(other.id))];
    for (const side of sides) seen.add(side);
    return sides.length > 1 ? [sides] : [];
  });
}

function Disagreement({ sides, isFirst }: { sides: Fact[]; isFirst: boolean }) {
  const [isOpen, setOpen] = useState(isFirst);
  return (
    <details
      class="card disagreement"
      aria-label="Disagreement"
      open={isOpen}
      onToggle={(event) => setOpen(event.currentTarget.open)}
    >
      <summary>Sources disagree: {words(sides[0]?.predicate ?? "")}</summary>
      <div class="sides">
        {sides.map((fact) => (
          <div key={fact.id}>
            <span class="statement">{fact.statement}</span>
            <FactMeta fact={fact} />
            {isOpen && <Evidence fact={fact} only="supports" />}
          </div>
        ))}
      </div>
    </details>
  );
}

function Facts({ entity, params }: { entity: Entity; params: Route["params"] }) {
  const { at, believed } = params;
  const k = Number(params.k) || 100;
  const found = useAnswer<Listed & { facts: Fact[] }>("facts", {
    entity: entity.id,
    at,
    believed_at: believed,
    k,
  });
  return (
    <Await loaded={found}>
      {({ facts, truncated }) =>
        facts.length === 0 ? (
          <Empty
            icon="entities"
            title={
              (at ?? believed) ? "No facts on these dates" : "No source supports a fact about this any more"
            }
          >
            {believed && <p>The record believes nothing before its sources were ingested.</p>}
          </Empty>
        ) : (
          <div class="columns">
            <div>
              <h2>Timeline</h2>
              {disagreementsIn(facts).map((sides, at) => (
                <Disagreement key={sides[0]?.id} sides={sides} isFirst={at === 0} />
              ))}

              <Timeline facts={facts} entity={entity.id} at={at} open={params.fact} />
              <More k={k} truncated={truncated} />
            </div>
            <Neighbours facts={facts} entity={entity} params={params} />
          </div>
        )
      }
    </Await>
  );
}

export function EntityPage({ id, params }: Route) {
  const shown = useAnswer<Entity>("show", { id });
  useTitle(shown.answer?.name);
  return (
    <div class="page">
      <Await loaded={shown}>
        {(entity) => (
          <>
            <header class="heading">
              <div>
                <h1>{entity.name}</h1>
                <EntityMeta entity={entity} />
                <a href={link("search", "", { q: `"${entity.name}"` })}>Search for mentions</a>
              </div>
              <div class="filters">
                {(params.at ?? params.believed) && (
                  <button onClick={() => setParams({ at: "", believed: "" })}>Clear dates</button>
                )}
                <DateField label="What held on" name="at" params={params} />
                <DateField label="As believed on" name="believed" params={params} />
              </div>
            </header>
            <Facts entity={entity} params={params} />
          </>
        )}
      </Await>
    </div>
  );
}
