import { useContext, useEffect } from "preact/hooks";
import type { Job, Listed, Material, Phase, Status } from "../answers";
import { call, CanWrite, useAnswer, useLoaded } from "../api";
import { count } from "../format";
import { Icon } from "../parts/icon";
import { Await, More, Note } from "../parts/states";
import { Upload } from "../parts/upload";
import { link, type Route, setParams, useTitle } from "../route";

const refreshMs = 1500;
const totals = ["documents", "passages", "claims", "entities", "facts"] as const;
const unread = ["failed", "delayed", "skipped"];

const doings: Record<string, string | undefined> = {
  discover: "Looking for files",
  index: "Reading files",
  embed: "Making vectors",
  embed_claims: "Making vectors of claims",
  pictures: "Describing pictures",
  links: "Following links",
  metadata: "Filling fields",
  claims: "Writing claims",
  facts: "Weighing facts",
  skills: "Finding skills",
};

/** Lists that load again whenever the counts have moved. */
function useList<T>(status: Status, options: object) {
  const key = JSON.stringify([options, status.documents, status.materials, status.work]);
  return useLoaded(key, (signal) => call<Listed & T>("list", options, signal));
}

function Running({ phase: { name, done, total, seconds_left } }: { phase: Phase }) {
  const doing = doings[name] ?? "Working";
  return (
    <>
      <strong>{doing}…</strong>
      {total > 0 ? <progress aria-label={doing} max={total} value={done} /> : <progress aria-label={doing} />}
      {total > 0 && (
        <span class="meta">
          {Math.floor((100 * done) / total)}%
          {seconds_left !== null && ` · about ${count(Math.ceil(seconds_left / 60), "minute")} left`}
        </span>
      )}
    </>
  );
}

function Activity({ status }: { status: Status }) {
  const canWrite = useContext(CanWrite);
  const pending = Object.entries(status.pending).filter(([, number]) => number > 0);
  const phase = status.progress?.state === "running" && status.progress.phase;
  const stuck = useList<{ work: Job[] }>(status, {
    kind: "work",
    where: ["status=waiting", "status=dead"],
    k: 200,
  });
  const reasons = stuck.answer?.work.filter((job) => job.stage !== "convert").map((job) => job.reason);
  return (
    <section class="card activity" aria-label="Progress">
      {phase && <Running phase={phase} />}
      {!phase && pending.length === 0 && (
        <p class="row">
          <Icon name="review" /> No work is pending.
        </p>
      )}
      {pending.map(([stage, number]) => (
        <span key={stage} class="meta">
          {doings[stage] ?? stage}: {number.toLocaleString()} to go
        </span>
      ))}
      {[...new Set([status.waiting_for, ...(reasons ?? [])])].map(
        (reason) => reason && <Note key={reason} text={reason} />,
      )}
      {!phase && pending.length > 0 && !canWrite && <Note text="`recount work` runs what is pending." />}
    </section>
  );
}

function Unread({ status, params }: { status: Status; params: Route["params"] }) {
  const present = unread.filter((outcome) => status.materials[outcome]);
  const chosen = present.find((outcome) => outcome === params.status) ?? present[0];
  const k = Number(params.k) || 25;
  const listed = useList<{ materials: Material[] }>(status, {
    kind: "materials",
    where: `status=${chosen ?? "failed"}`,
    k,
  });
  if (!chosen) return null;
  return (
    <>
      <h2>Not read, and why</h2>
      <div class="row outcomes">
        {present.map((outcome) => (
          <button
            key={outcome}
            aria-pressed={outcome === chosen}
            onClick={() => setParams({ status: outcome, k: "" })}
          >
            {outcome} · {status.materials[outcome]?.toLocaleString()}
          </button>
        ))}
      </div>
      <Await loaded={listed}>
        {({ materials, truncated }) => (
          <>
            <ul class="rows card" aria-label="Files not read">
              {materials.map(({ source, status, reason }) => (
                <li key={source}>
                  <div>
                    <div>
                      {source}
                      <p class="meta">{reason}</p>
                    </div>
                    <span class={`tag ${status}`}>{status}</span>
                  </div>
                </li>
              ))}
            </ul>
            <More k={k} truncated={truncated} />
          </>
        )}
      </Await>
    </>
  );
}

function Read({ status }: { status: Status }) {
  const { answer } = useList<{ sources: { name: string; documents: number }[] }>(status, {
    kind: "sources",
    k: 100,
  });
  if (!answer || answer.empty) return null;
  return (
    <>
      <h2>In the record</h2>
      <ul class="rows card" aria-label="Sources">
        {answer.sources.map(({ name, documents }) => (
          <li key={name}>
            <a href={link("search", "", { source: name })}>
              {name}
              <span class="meta">{count(documents, "document")}</span>
            </a>
          </li>
        ))}
      </ul>
      {answer.truncated && <Note text="`recount list sources` lists the rest." />}
    </>
  );
}

export function SourcesPage({ params }: Route) {
  useTitle("Sources");
  const canWrite = useContext(CanWrite);
  const loaded = useAnswer<Status>("status");
  useEffect(() => {
    const refresh = () => {
      if (!document.hidden) loaded.reload();
    };
    const timer = loaded.loading ? undefined : setInterval(refresh, refreshMs);
    return () => clearInterval(timer);
  }, [loaded.loading]);
  return (
    <div class="page narrow">
      <header class="heading">
        <div>
          <h1>Sources</h1>
          <p>What was read, what is under way, and what was left out.</p>
        </div>
      </header>
      <Await loaded={loaded}>
        {(status) => (
          <>
            <dl class="card totals">
              {totals.map((name) => (
                <div key={name}>
                  <dt>{name}</dt>
                  <dd>{status[name].toLocaleString()}</dd>
                </div>
              ))}
            </dl>
            <Activity status={status} />
            {canWrite ? (
              <Upload />
            ) : (
              <Note text="Add files with `recount ingest PATH`. To upload them here, start the server with `--allow-write`." />
            )}
            <Unread status={status} params={params} />
            <Read status={status} />
          </>
        )}
      </Await>
    </div>
  );
}
