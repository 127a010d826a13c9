import { useEffect, useRef } from "preact/hooks";
import type { Fact } from "../answers";
import { link, setParams } from "../route";
import { Evidence, FactMeta } from "./evidence";

const yearOf = (date: string) => 1970 + Date.parse(date) / (365.25 * 86_400_000);
const datesOf = (fact: Fact) =>
  [fact.valid_from, fact.valid_to, fact.over_by].filter((date) => date !== null);

interface Scale {
  /** How far along the axis a year is, in percent. */
  place: (year: number) => number;
  years: number[];
  /** The chosen date, or today. */
  cursor: number;
}

function scaleFor(facts: Fact[], at: string | undefined): Scale {
  const cursor = yearOf(at ?? "") || yearOf(new Date().toISOString());
  const known = [cursor, ...facts.flatMap(datesOf).map(yearOf)].filter(Number.isFinite);
  const padding = Math.max(0.5, (Math.max(...known) - Math.min(...known)) / 8);
  const first = Math.min(...known) - padding;
  const length = Math.max(...known) + padding - first;
  const step = [1, 2, 5, 10, 20, 50, 100, 500].find((years) => length / years <= 5) ?? 2000;
  const years = [];
  for (let year = Math.ceil(first / step) * step; year < first + length; year += step) years.push(year);
  return { place: (year) => (100 * (year - first)) / length, years, cursor };
}

/** An end that no source dates fades out. */
function Bar({ fact, scale }: { fact: Fact; scale: Scale }) {
  const end = fact.valid_to ?? fact.over_by;
  const left = fact.valid_from ? scale.place(yearOf(fact.valid_from)) : 0;
  const right = end ? scale.place(yearOf(end)) : 100;
  const classes = ["span", fact.holds, fact.valid_from ? "" : "open-start", fact.valid_to ? "" : "open-end"];
  return (
    <span class="track" aria-hidden="true">
      <span class="cursor" style={{ left: `${scale.place(scale.cursor)}%` }} />
      <span class={classes.join(" ")} style={{ left: `${left}%`, width: `${right - left}%` }} />
    </span>
  );
}

function Row({ fact, scale, entity, isOpen }: { fact: Fact; scale: Scale; entity: string; isOpen: boolean }) {
  const row = useRef<HTMLLIElement>(null);
  useEffect(() => {
    if (isOpen) row.current?.scrollIntoView({ block: "nearest" });
  }, [isOpen]);
  const other = fact.subject.id === entity ? fact.object : fact.subject;
  return (
    <li ref={row}>
      <button data-step aria-expanded={isOpen} onClick={() => setParams({ fact: isOpen ? "" : fact.id })}>
        <span>
          <span class="statement">{fact.statement}</span>
          <FactMeta fact={fact} />
        </span>
        <Bar fact={fact} scale={scale} />
      </button>
      {isOpen && (
        <div class="opened">
          <Evidence fact={fact} />
          {other && <a href={link("entity", other.id)}>More about {other.name}</a>}
        </div>
      )}
    </li>
  );
}

export function Timeline(props: { facts: Fact[]; entity: string; at?: string; open?: string }) {
  const scale = scaleFor(props.facts, props.at);
  const latest = (fact: Fact) => fact.valid_from ?? datesOf(fact)[0] ?? "";
  const newestFirst = props.facts.toSorted((one, other) => latest(other).localeCompare(latest(one)));
  return (
    <div class="timeline card">
      <div class="axis" aria-hidden="true">
        <span class="track">
          {scale.years.map((year) => (
            <span key={year} style={{ left: `${scale.place(year)}%` }}>
              {year}
            </span>
          ))}
        </span>
      </div>
      <ol aria-label="Timeline">
        {newestFirst.map((fact) => (
          <Row
            key={fact.id}
            fact={fact}
            scale={scale}
            entity={props.entity}
            isOpen={fact.id === props.open}
          />
        ))}
      </ol>
    </div>
  );
}
