import { useContext } from "preact/hooks";
import type { Fact, Listed, Merge } from "../answers";
import { CanWrite, useAnswer, useChange } from "../api";
import { EntityCard } from "../parts/entity-card";
import { Evidence, FactMeta } from "../parts/evidence";
import { Await, Empty, More, Note, Problem } from "../parts/states";
import { type Route, useTitle } from "../route";

function Verdict(props: { id: string; accept: string; reject: string; done: () => void }) {
  const { run, busy, error } = useChange(props.done);
  const canWrite = useContext(CanWrite);
  const decide = (answer: string) => () => run("review", { answer, items: [props.id] });
  if (!canWrite) return <Note text={`\`recount review accept ${props.id}\``} />;
  return (
    <>
      <div class="row">
        <button class="primary" disabled={busy} onClick={decide("accept")}>
          {props.accept}
        </button>
        <button disabled={busy} onClick={decide("reject")}>
          {props.reject}
        </button>
      </div>
      <Problem text={error} />
    </>
  );
}

export function ReviewPage({ params }: Route) {
  useTitle("Review");
  const k = Number(params.k) || 20;
  const queue = useAnswer<Listed & { merges: Merge[]; facts: Fact[] }>("review", { k });
  const canWrite = useContext(CanWrite);
  return (
    <div class="page narrow">
      <header class="heading">
        <div>
          <h1>Review</h1>
          <p>What Recount will not decide without you.</p>
        </div>
      </header>
      <Await loaded={queue}>
        {({ merges, facts, empty, truncated }) => (
          <>
            {empty && (
              <Empty icon="review" title="Nothing to review">
                <p>
                  Names that may mean the same, and facts that a new reading no longer finds, will wait here.
                </p>
              </Empty>
            )}
            {!empty && !canWrite && (
              <Note text="This server only reads. Start it with `recount serve --allow-write` to decide here." />
            )}
            {merges.map(({ id, from, into, reason }) => (
              <section key={id} class="card question">
                <h3>
                  Are {from.name} and {into.name} the same?
                </h3>
                <p class="meta">{reason}</p>
                <div class="cards">
                  <EntityCard entity={from} />
                  <EntityCard entity={into} />
                </div>
                <Verdict id={id} accept="Merge them" reject="Keep apart" done={queue.reload} />
              </section>
            ))}
            {facts.map((fact) => (
              <section key={fact.id} class="card question">
                <h3>{fact.statement}</h3>
                <p class="meta">Its source is unchanged, but a new reading of it no longer finds this.</p>
                <FactMeta fact={fact} />
                <Evidence fact={fact} />
                <Verdict id={fact.id} accept="Keep it" reject="Drop it" done={queue.reload} />
              </section>
            ))}
            <More k={k} truncated={truncated} />
          </>
        )}
      </Await>
    </div>
  );
}
