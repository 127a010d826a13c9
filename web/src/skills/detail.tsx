import type { Place, Skill, SkillGrounds } from "../answers";
import { count, period, words } from "../format";
import { Meta, Quote } from "../parts/quote";

export function Level({ skill }: { skill: Skill }) {
  const label = `Level ${skill.level} of 5, ${skill.freshness}`;
  return (
    <span class={`level ${skill.freshness}`} role="img" aria-label={label} title={label}>
      {[1, 2, 3, 4, 5].map((step) => (
        <i key={step} class={step <= skill.level ? "reached" : ""} />
      ))}
    </span>
  );
}

export function SkillSummary({ skill, linkTo }: { skill: Skill; linkTo: (id: string) => string }) {
  return (
    <>
      <p class="meta">{skill.domain}</p>
      <h2>{skill.name}</h2>
      <p class="row">
        <Level skill={skill} />
        <strong>{skill.level_name}</strong>
        <span class="tag">{skill.freshness}</span>
        {skill.locked && <span class="tag warning">level set by hand</span>}
        {skill.hidden && <span class="tag warning">hidden</span>}
      </p>
      <Meta
        parts={[
          `${count(skill.evidence, "record")} in ${count(skill.documents, "document")}`,
          `${Math.round(100 * skill.confidence)}% confidence`,
        ]}
      />
      <Meta parts={[period(skill.first_seen, skill.last_seen)]} />
      <div class="chips" aria-label="Related skills">
        {skill.related.map(({ id, name }) => (
          <a key={id} href={linkTo(id)}>
            {name}
          </a>
        ))}
      </div>
    </>
  );
}

export function Grounds({ grounds, linkTo }: { grounds: SkillGrounds; linkTo?: (place: Place) => string }) {
  return (
    <>
      <h3>Why this level</h3>
      <p>{grounds.reasons.join(" ")}</p>
      <h3>Evidence</h3>
      <div class="evidence">
        {grounds.evidence.map((record, at) => (
          <Quote key={at} text={record.quote} place={record} href={linkTo?.(record)}>
            <span class="tag">{words(record.type)}</span>
          </Quote>
        ))}
      </div>
    </>
  );
}
