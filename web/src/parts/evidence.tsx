import type { Explanation, Fact } from "../answers";
import { useAnswer } from "../api";
import { count, day, moment, period, words } from "../format";
import { link } from "../route";
import { Derivation, Quote } from "./quote";
import { Await, Note } from "./states";

export function whenHeld(fact: Fact): string {
  if (!fact.over_by) return period(fact.valid_from, fact.valid_to);
  return `${fact.valid_from ? `from ${day(fact.valid_from)}, ` : ""}over by ${day(fact.over_by)}`;
}

export function FactMeta({ fact }: { fact: Fact }) {
  return (
    <span class="meta">
      {[whenHeld(fact), count(fact.support, "source"), fact.against && `${fact.against} against`]
        .filter(Boolean)
        .join(" · ")}
      {fact.contradicts.length > 0 && <span class="tag warning">disputed</span>}
      {fact.in_doubt && <span class="tag warning">in doubt</span>}
      <Derivation of={fact} />
    </span>
  );
}

/** The quotes behind a fact, each a link into its document. */
export function Evidence({ fact, only }: { fact: Fact; only?: "supports" }) {
  return (
    <Await loaded={useAnswer<Explanation>("why", { id: fact.id, k: 20 })}>
      {({ evidence, history, truncated }) => (
        <div class="evidence">
          {evidence
            .filter(({ stance }) => !only || stance === only)
            .map(({ claim, stance, counts }, at) => (
              <Quote
                key={at}
                text={claim.spans[0]?.text ?? claim.text}
                place={claim}
                speaker={claim.speaker}
                href={link("document", claim.id)}
              >
                {stance !== "supports" && <span class="tag">{words(stance)}</span>}
                {!counts && <span class="tag warning">counts no more</span>}
              </Quote>
            ))}
          {truncated && <Note text={`\`recount why ${fact.id} -k 1000\` lists more.`} />}
          <p class="meta">
            In the record:{" "}
            {history
              .filter((row) => !["recounted", "disputed"].includes(row.change))
              .slice(-3)
              .map((row) => `${row.change} ${moment(row.recorded_at)}`)
              .join(" · ")}
          </p>
        </div>
      )}
    </Await>
  );
}
