import { useState } from "preact/hooks";
import type { Facet } from "../answers";
import { useAnswer } from "../api";
import { boundParam, chosenValues, filteredFields, filterOf, valueParam } from "../filters";
import { count, words } from "../format";
import { type Route, setParams } from "../route";
import { Problem } from "./states";

const fewFields = 6;
const fewValues = 8;
const manyValues = 200;

interface OfFacet {
  facet: Facet;
  params: Route["params"];
}

function Bound({ facet, params, end }: OfFacet & { end: "from" | "to" }) {
  const name = boundParam(facet.field, end);
  return (
    <input
      type="number"
      aria-label={`${words(facet.field)} ${end}`}
      placeholder={`${end} ${(end === "from" ? facet.min : facet.max) ?? ""}`}
      value={params[name] ?? ""}
      onInput={({ currentTarget: input }) => {
        // A lone minus is no number yet, and setting the parameter would wipe it.
        if (!input.validity.badInput) setParams({ [name]: input.value });
      }}
    />
  );
}

function Value({ facet, params, value, documents }: OfFacet & { value: string; documents?: number }) {
  const name = valueParam(facet.field, value);
  return (
    <button
      aria-pressed={Boolean(params[name])}
      onClick={() => setParams({ [name]: params[name] ? "" : "1" })}
    >
      <span>{value}</span> <small>{documents?.toLocaleString()}</small>
    </button>
  );
}

/** Its counts are under all other filters but not its own, as its values are alternatives. */
function FieldValues({ facet, params }: OfFacet) {
  const [k, setK] = useState(fewValues);
  const { field } = facet;
  const counted = useAnswer<{ facets: Facet[] }>("facets", { field, k, ...filterOf(params, field) });
  const narrowed = counted.answer?.facets[0];
  const counts = new Map(narrowed?.values.map(({ value, documents }) => [String(value), documents]));
  const values = new Set([...counts.keys(), ...chosenValues(params, field)]);
  return (
    <div class="facet" role="group" aria-label={words(field)} aria-busy={counted.loading}>
      <span>{words(field)}</span>
      <div>
        {[...values].map((value) => (
          <Value key={value} facet={facet} params={params} value={value} documents={counts.get(value)} />
        ))}
        {narrowed && values.size === 0 && <span class="meta">No values</span>}
        {narrowed?.truncated && k === fewValues && <button onClick={() => setK(manyValues)}>More…</button>}
        {facet.type === "integer" && facet.min !== facet.max && (
          <>
            <Bound facet={facet} params={params} end="from" />
            <Bound facet={facet} params={params} end="to" />
          </>
        )}
        <Problem text={counted.error} retry={counted.reload} />
      </div>
    </div>
  );
}

function Panel({ facets, params }: { facets: Facet[]; params: Route["params"] }) {
  const filtered = filteredFields(params);
  const [isOpen, setOpen] = useState(
    filtered.length > 0 || Boolean(params.auto) || facets.some(({ declared }) => declared),
  );
  const [showsAll, setShowsAll] = useState(false);
  const shown = facets.filter(({ field }, at) => showsAll || at < fewFields || filtered.includes(field));
  return (
    <details class="facets" open={isOpen} onToggle={(event) => setOpen(event.currentTarget.open)}>
      <summary>Fields{filtered.length > 0 && ` · ${count(filtered.length, "filter")}`}</summary>
      {isOpen && shown.map((facet) => <FieldValues key={facet.field} facet={facet} params={params} />)}
      <div class="row">
        <label>
          <input
            type="checkbox"
            checked={Boolean(params.auto)}
            onChange={(event) => setParams({ auto: event.currentTarget.checked ? "1" : "" })}
          />
          Filter by the values that the query names
        </label>
        {shown.length < facets.length && (
          <button onClick={() => setShowsAll(true)}>
            {count(facets.length - shown.length, "more field")}
          </button>
        )}
      </div>
    </details>
  );
}

/** The fields of metadata with their values, each of which is a filter. */
export function Facets({ params }: { params: Route["params"] }) {
  const facets = useAnswer<{ facets: Facet[] }>("facets", { k: 1 }).answer?.facets ?? [];
  return facets.length > 0 ? <Panel facets={facets} params={params} /> : null;
}
