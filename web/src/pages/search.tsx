import type { DocumentRow, Hit, Listed } from "../answers";
import { useAnswer } from "../api";
import { filterOf, isFiltered, withoutFilters } from "../filters";
import { count, day, fileName, indexOfByte, position } from "../format";
import { Facets } from "../parts/facets";
import { Choice, DateField, SearchBox } from "../parts/fields";
import { Markdown, marked, type Marks } from "../parts/markdown";
import { Meta } from "../parts/quote";
import { Await, Empty, More, Note } from "../parts/states";
import { link, type Route, setParams, useSettled, useTitle } from "../route";

type Params = Route["params"];

interface Results extends Listed {
  query: string;
  results: Hit[];
  pending: { embed: number; metadata?: number };
  auto_filters?: { field: string; values: string[] }[];
}

function Filters({ params }: { params: Params }) {
  const choicesOf = (kind: "sources" | "speakers") =>
    useAnswer<Record<string, { name: string }[]>>("list", { kind, k: 300 }).answer?.[kind]?.map(
      ({ name }): [string, string] => [name, name],
    ) ?? [];
  return (
    <div class="filters">
      <Choice
        label="Search in"
        name="in"
        params={params}
        choices={[
          ["", "Passages"],
          ["claims", "Claims"],
        ]}
      />
      <Choice label="Source" name="source" params={params} choices={[["", "Any"], ...choicesOf("sources")]} />
      <Choice
        label="Speaker"
        name="speaker"
        params={params}
        choices={[["", "Anyone"], ...choicesOf("speakers")]}
      />
      <DateField label="From" name="after" params={params} />
      <DateField label="Before" name="before" params={params} />
    </div>
  );
}

/** A long passage starts shortly before its first match, at a paragraph's start if one is near. */
function Snippet({ hit }: { hit: Hit }) {
  const marks: Marks = hit.matches.map(([start, end]) => [
    indexOfByte(hit.text, start),
    indexOfByte(hit.text, end),
  ]);
  if (hit.kind === "claim") return <p class="snippet">{marked(hit.text, marks)}</p>;
  const near = 200;
  const first = marks[0]?.[0] ?? 0;
  const gap = hit.text.lastIndexOf("\n\n", first);
  const heading = /^#+ .*\n+(?=.)/.exec(hit.text)?.[0].length ?? 0;
  let start = Math.max(heading, first > near && gap >= 0 ? gap + 2 : 0);
  const isCut = first - start > near && !/^[|`]/.test(hit.text.slice(start));
  if (isCut) start = Math.min(first, hit.text.indexOf(" ", first - near / 2) + 1 || first);
  const lead = isCut ? "… " : "";
  const shift = lead.length - start;
  return (
    <div class="snippet" inert>
      <Markdown
        text={lead + hit.text.slice(start)}
        marks={marks.filter(([from]) => from >= start).map(([from, to]) => [from + shift, to + shift])}
      />
    </div>
  );
}

function Hits({ answer, params }: { answer: Results; params: Params }) {
  // Fields that are still to be filled may be why a filter finds nothing, and `FieldNotes` says so.
  if (answer.empty === "not_processed" && !answer.pending.metadata) {
    return (
      <Empty icon="sources" title="Nothing to search yet">
        <p>
          <a href={link("sources")}>Sources</a> shows what is still being read, and how to add files.
        </p>
      </Empty>
    );
  }
  if (answer.empty) return <NoMatch title={`Nothing matches “${answer.query}”`} params={params} />;
  return (
    <>
      {answer.notes?.map((note) => (
        <Note key={note} text={note} />
      ))}
      {answer.pending.embed > 0 && (
        <Note text={`${count(answer.pending.embed, "text")} can so far be found by keyword only.`} />
      )}
      <ol class="hits" aria-label="Results">
        {answer.results.map((hit) => (
          <li key={hit.id} class="card">
            <a data-step href={link("document", hit.id)}>
              {hit.title || fileName(hit.source)}
              <span>{hit.section.map((heading) => (heading === hit.title ? "" : ` › ${heading}`))}</span>
            </a>
            <Snippet hit={hit} />
            <Meta
              parts={[
                hit.time && day(hit.time),
                hit.speakers.join(", "),
                hit.source,
                position(hit),
                hit.earlier_version && "earlier version",
              ]}
              of={hit}
            />
          </li>
        ))}
      </ol>
    </>
  );
}

function NoMatch({ title, params }: { title: string; params: Params }) {
  return (
    <Empty icon="search" title={title}>
      {isFiltered(params) ? (
        <button onClick={() => setParams(withoutFilters(params))}>Clear the filters</button>
      ) : (
        <p>Try other words, or leave out the quotation marks.</p>
      )}
    </Empty>
  );
}

function FieldNotes({ answer }: { answer: Results }) {
  const named = answer.auto_filters?.map(({ field, values }) => `${field} = ${values.join(" or ")}`) ?? [];
  const unfilled = answer.pending.metadata ?? 0;
  return (
    <>
      {named.length > 0 && <p class="note">Filtered by {named.join("; ")}</p>}
      {unfilled > 0 && (
        <Note text={`Filters can miss ${count(unfilled, "document")} with fields still to fill.`} />
      )}
    </>
  );
}

function Found({ query, params }: { query: string; params: Params }) {
  const k = Number(params.k) || 15;
  const found = useAnswer<Results>("search", {
    query,
    k,
    in: params.in,
    prefix: true,
    auto_filter: Boolean(params.auto),
    ...filterOf(params),
  });
  return (
    <Await loaded={found}>
      {(answer) => (
        <div aria-busy={found.loading}>
          <p class="unseen" role="status">
            {count(answer.results.length, "result")}
          </p>
          <FieldNotes answer={answer} />
          <Hits answer={answer} params={params} />
          <More k={k} truncated={answer.truncated} />
        </div>
      )}
    </Await>
  );
}

function Documents({ params }: { params: Params }) {
  const k = Number(params.k) || 20;
  const listed = useAnswer<Listed & { documents: DocumentRow[] }>("list", {
    kind: "documents",
    k,
    ...filterOf(params),
  });
  if (listed.answer?.empty && isFiltered(params))
    return <NoMatch title="No document passes these filters" params={params} />;
  if (listed.answer?.empty) {
    return (
      <Empty icon="sources" title="Your record is empty">
        <p>
          Run <code>recount ingest ~/notes</code> on any folder, file or export, or see{" "}
          <a href={link("sources")}>Sources</a>.
        </p>
      </Empty>
    );
  }
  return (
    <Await loaded={listed}>
      {({ documents, truncated }) => (
        <>
          <h2>Documents</h2>
          <ul class="rows card" aria-label="Documents">
            {documents.map(({ id, title, source, time }) => (
              <li key={id}>
                <a data-step href={link("document", id)}>
                  <div>
                    <strong>{title || fileName(source)}</strong>
                    <Meta parts={[source]} />
                  </div>
                  <span class="meta">{time && day(time)}</span>
                </a>
              </li>
            ))}
          </ul>
          <More k={k} truncated={truncated} />
        </>
      )}
    </Await>
  );
}

export function SearchPage({ params }: Route) {
  const query = useSettled(params.q ?? "");
  useTitle(query.trim() || "Search");
  return (
    <div class="page narrow">
      <h1 class="unseen">Search</h1>
      <div role="search">
        <SearchBox label="Search your record" params={params} />
        <Filters params={params} />
        <Facets params={params} />
      </div>
      {query.trim() ? <Found query={query} params={params} /> : <Documents params={params} />}
    </div>
  );
}
