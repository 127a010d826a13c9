import { useLayoutEffect, useRef } from "preact/hooks";
import type { Place, ShownDocument, Span } from "../answers";
import { call, useLoaded } from "../api";
import { day, fileName, indexOfByte, moment, period } from "../format";
import { Markdown, type Marks } from "../parts/markdown";
import { Derivation, Meta } from "../parts/quote";
import { Await, Note } from "../parts/states";
import { link, type Route, useTitle } from "../route";

const pageChars = 30_000;

/** Formats whose lines are wrapped for an editor, and not by their author's wish. */
const reflowed = ["md", "markdown", "txt", "rst", "org"];

interface Opened {
  /** Of the document or the earlier version. */
  id: string;
  shown: ShownDocument;
  cited?: Span;
}

/** The route's ID is that of a document, a version, a passage or a claim. */
async function open({ id, params }: Route, signal: AbortSignal): Promise<Opened> {
  const place = /^(psg|clm)_/.test(id) ? await call<Place>("show", { id }, signal) : undefined;
  const cited = place ?? (params.end ? { start: Number(params.start), end: Number(params.end) } : undefined);
  const paging = {
    max_chars: pageChars,
    page: Number(params.page) || undefined,
    around: cited?.start.toString(),
  };
  const whole = place ? (place.earlier_version ?? place.document) : id;
  const shown = await call<ShownDocument>("show", { id: whole, ...paging, with_claims: true }, signal);
  return { id: whole, shown, cited };
}

function Text({ id, shown, cited }: Opened) {
  const article = useRef<HTMLElement>(null);
  useLayoutEffect(() => {
    const mark = article.current?.querySelector("mark");
    if (!mark) scrollTo(0, 0);
    else if (mark.getBoundingClientRect().top < 80 || mark.getBoundingClientRect().top > innerHeight * 0.7) {
      scrollBy(0, mark.getBoundingClientRect().top - innerHeight / 4);
    }
  }, [shown]);
  const { page, pages, start } = shown.paging;
  const indexOf = (offset: number) => indexOfByte(shown.markdown, offset - start);
  const marks: Marks = cited ? [[indexOf(cited.start), indexOf(cited.end)]] : [];
  const turnTo = (page: number) => link("document", id, { page, start: cited?.start, end: cited?.end });
  const pager = pages > 1 && (
    <p class="row">
      {page > 1 && <a href={turnTo(page - 1)}>← Earlier</a>}
      <span class="meta">
        Part {page} of {pages}
      </span>
      {page < pages && <a href={turnTo(page + 1)}>Further →</a>}
    </p>
  );
  return (
    <article ref={article} class={reflowed.includes(shown.file_type) ? "card" : "card keeps-lines"}>
      {page > 1 && pager}
      <Markdown text={shown.markdown} marks={marks} />
      {pager}
    </article>
  );
}

function Claims({ shown, cited }: Opened) {
  const claims = shown.extractions?.flatMap((extraction) => extraction.claims);
  if (!claims) return null;
  return (
    <>
      <h2>Claims</h2>
      {claims.length === 0 && <Note text="None were made of this text." />}
      <ul class="rows card" aria-label="Claims" hidden={claims.length === 0}>
        {claims.map((claim) => (
          <li key={claim.id}>
            <a
              data-step
              href={link("document", claim.id)}
              aria-current={cited && claim.start < cited.end && claim.end > cited.start}
            >
              <div>
                {claim.text}
                <Meta parts={[claim.speaker, period(claim.valid_from, claim.valid_to)]} of={claim} />
              </div>
            </a>
          </li>
        ))}
      </ul>
    </>
  );
}

function Versions({ shown }: Opened) {
  return (
    <>
      <h2>Versions</h2>
      <ul class="rows card" aria-label="Versions">
        {shown.versions.map((version, at) => (
          <li key={at}>
            <a href={link("document", version.current ? shown.id : version.id)} aria-current={version.shown}>
              {moment(version.recorded_at)}
              <span class="meta">{version.current ? "current" : "earlier"}</span>
            </a>
          </li>
        ))}
      </ul>
    </>
  );
}

function Details({ shown }: Opened) {
  const fields = Object.entries(shown.metadata).filter(([, value]) => value !== shown.title);
  if (fields.length === 0) return null;
  return (
    <>
      <h2>Details</h2>
      <dl>
        {fields.map(([name, value]) => (
          <>
            <dt>{name}</dt>
            <dd>{[value].flat().join(", ")}</dd>
          </>
        ))}
      </dl>
    </>
  );
}

function Derivations({ shown }: { shown: ShownDocument }) {
  const marks = shown.source_map.filter((mark) => mark.derivation);
  const kinds = new Map(marks.map((mark) => [[mark.derivation, mark.evidence_mode].join(), mark]));
  if (kinds.size === 0) return null;
  return (
    <p class="meta">
      Has text from media:
      {[...kinds].map(([key, mark]) => (
        <Derivation key={key} of={mark} />
      ))}
    </p>
  );
}

function Heading({ shown }: Opened) {
  const isEarlier = shown.versions.some((version) => version.shown && !version.current);
  return (
    <header class="heading">
      <div>
        <h1>{shown.title || fileName(shown.source)}</h1>
        <Meta parts={[shown.time && day(shown.time), shown.source]} />
        <Derivations shown={shown} />
        {shown.warnings.map((warning) => (
          <Note key={warning} text={warning} />
        ))}
      </div>
      {shown.state !== "current" ? (
        <span class="tag warning">Withdrawn, so no longer searched or believed</span>
      ) : (
        isEarlier && <span class="tag warning">An earlier version</span>
      )}
    </header>
  );
}

export function DocumentPage(route: Route) {
  const opened = useLoaded(JSON.stringify([route.id, route.params]), (signal) => open(route, signal));
  useTitle(opened.answer?.shown.title);
  return (
    <div class="page document">
      <Await loaded={opened}>
        {(answer) => (
          <>
            <Heading {...answer} />
            <div class="columns">
              <Text {...answer} />
              <aside>
                <Claims {...answer} />
                <Versions {...answer} />
                <Details {...answer} />
              </aside>
            </div>
          </>
        )}
      </Await>
    </div>
  );
}
