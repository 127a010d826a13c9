import type { ComponentChildren } from "preact";
import { useEffect, useMemo, useRef } from "preact/hooks";
import type { Skill } from "../answers";
import { count } from "../format";
import { SearchBox } from "../parts/fields";
import { Graph } from "../parts/graph";
import { Empty } from "../parts/states";
import { link, type Route, useTitle } from "../route";
import { Level, SkillSummary } from "./detail";
import { byDomain, elementsOf, freshnesses, styles } from "./layout";

interface Props<S> {
  skills: S[];
  route: Route;
  footer?: ComponentChildren;
  /** What follows the summary of the chosen skill. */
  children: (skill: S) => ComponentChildren;
}

const fold = (text: string) => text.normalize("NFKD").replace(/\p{M}/gu, "").toLowerCase().trim();

function SkillList({ skills, linkTo }: { skills: Skill[]; linkTo: (id: string) => string }) {
  if (skills.length === 0) return <Empty icon="search" title="No skill has that name" />;
  return (
    <>
      {byDomain(skills).map(([domain, members]) => (
        <section key={domain}>
          <h3>{domain}</h3>
          {members.map((skill) => (
            <a key={skill.id} data-step class="skill-row" href={linkTo(skill.id)}>
              <span>
                {skill.name} {skill.hidden && <span class="tag">hidden</span>}
              </span>
              <Level skill={skill} />
            </a>
          ))}
        </section>
      ))}
    </>
  );
}

function Legend() {
  return (
    <p class="legend">
      <span>Size is level</span>
      {freshnesses.map((name) => (
        <span key={name} class={name}>
          <i /> {name}
        </span>
      ))}
    </p>
  );
}

function Chosen({ back, children }: { back: string; children: ComponentChildren }) {
  const article = useRef<HTMLElement>(null);
  useEffect(() => {
    article.current?.focus({ preventScroll: true });
    article.current?.parentElement?.scrollTo(0, 0);
    scrollTo(0, 0);
  }, []);
  return (
    <article ref={article} tabIndex={-1}>
      <a class="back" href={back}>
        ← All skills
      </a>
      {children}
    </article>
  );
}

export function SkillMap<S extends Skill>({ skills, route: { id, params }, footer, children }: Props<S>) {
  const chosen = skills.find((skill) => skill.id === id);
  useTitle(chosen?.name ?? "Skills");
  const elements = useMemo(
    () =>
      elementsOf(
        skills.filter((skill) => !skill.hidden && skill.level > 0),
        innerWidth > 800 ? 1.3 : 1,
      ),
    [skills],
  );
  if (skills.length === 0) {
    return (
      <Empty icon="skills" title="No skills yet">
        <p>
          They come from your own words: notes, code and your side of a chat.{" "}
          <code>recount ingest PATH --owner NAME</code> says which speaker is you.
        </p>
      </Empty>
    );
  }
  const query = fold(params.q ?? "");
  const found = skills.filter((skill) => fold(`${skill.name} ${skill.domain}`).includes(query));
  const linkTo = (skill = "") => link("skills", skill, params);
  return (
    <div class="skill-map">
      <div class="canvas">
        <Graph
          label={`A map of ${count(skills.length, "skill")}, which are also listed`}
          elements={elements}
          styles={styles}
          focus={query ? found.map((skill) => skill.id) : undefined}
          selected={id}
          onPick={(picked) => (location.hash = linkTo(picked))}
        />
        <Legend />
      </div>
      <aside aria-label="Skills">
        <h1 class="unseen">Skills</h1>
        {chosen ? (
          <Chosen key={chosen.id} back={linkTo()}>
            <SkillSummary skill={chosen} linkTo={linkTo} />
            {children(chosen)}
          </Chosen>
        ) : (
          <>
            <SearchBox label="Find a skill" params={params} />
            <SkillList skills={found} linkTo={linkTo} />
          </>
        )}
        {footer}
      </aside>
    </div>
  );
}
