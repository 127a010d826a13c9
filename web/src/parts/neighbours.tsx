import type { ElementDefinition, StylesheetJson } from "cytoscape";
import { useMemo } from "preact/hooks";
import type { Fact, Named } from "../answers";
import { words } from "../format";
import { link, type Route, setParams } from "../route";
import { colour } from "../theme";
import { Graph } from "./graph";

const mostDrawn = 16;

function styles(): StylesheetJson {
  const backed = {
    "text-background-color": colour("surface"),
    "text-background-opacity": 1,
    "text-background-padding": "2px",
  };
  return [
    {
      selector: "node",
      style: {
        ...backed,
        width: 16,
        height: 16,
        "background-color": colour("muted"),
        "font-size": 14,
        "text-valign": "bottom",
        "text-margin-y": 6,
        "text-wrap": "wrap",
        "text-max-width": "110px",
      },
    },
    { selector: ".above", style: { "text-valign": "top", "text-margin-y": -6 } },
    {
      selector: ".centre",
      style: { width: 30, height: 30, "background-color": colour("accent"), label: "" },
    },
    {
      selector: "edge",
      style: {
        ...backed,
        label: "data(label)",
        color: colour("muted"),
        "font-size": 12,
        "text-rotation": "autorotate",
        width: 1.5,
        "curve-style": "bezier",
        "line-color": colour("line-strong"),
        "target-arrow-color": colour("line-strong"),
        "target-arrow-shape": "triangle",
      },
    },
    { selector: ".past", style: { "line-style": "dashed" } },
    {
      selector: ".chosen",
      style: { "line-color": colour("accent"), "target-arrow-color": colour("accent") },
    },
  ];
}

const shortened = (name: string) => name.replace(/^(.{36}).{2,}$/su, "$1…");

function neighboursIn(facts: Fact[], centre: Named): Named[] {
  const ends = facts.flatMap((fact) => (fact.object ? [fact.subject, fact.object] : []));
  return [...new Map(ends.map((end) => [end.id, end])).values()].filter((end) => end.id !== centre.id);
}

function elementsOf(facts: Fact[], centre: Named): ElementDefinition[] {
  const around = neighboursIn(facts, centre).slice(0, mostDrawn);
  const radius = Math.max(130, 15 * around.length);
  const nodes = around.map(({ id, name }, at) => {
    const angle = (2 * Math.PI * (at + 0.5)) / around.length - Math.PI / 3;
    const position = { x: radius * Math.cos(angle), y: radius * Math.sin(angle) };
    return { data: { id, label: shortened(name) }, position, classes: position.y < 0 ? "above" : "" };
  });
  const drawn = new Set([centre, ...around].map((entity) => entity.id));
  const edges = facts
    .filter((fact) => drawn.has(fact.subject.id) && drawn.has(fact.object?.id ?? ""))
    .map(({ id, subject, object, predicate, holds }) => ({
      data: { id, source: subject.id, target: object?.id, label: words(predicate) },
      classes: holds,
    }));
  return [
    { data: { id: centre.id, label: centre.name }, position: { x: 0, y: 0 }, classes: "centre" },
    ...nodes,
    ...edges,
  ];
}

/** Drawn from the timeline's facts, so that it follows both clocks. */
export function Neighbours({
  facts,
  entity,
  params,
}: {
  facts: Fact[];
  entity: Named;
  params: Route["params"];
}) {
  const elements = useMemo(() => elementsOf(facts, entity), [facts, entity]);
  const neighbours = neighboursIn(facts, entity);
  if (neighbours.length === 0) return null;
  const linkTo = (id: string) => link("entity", id, { at: params.at, believed: params.believed });
  const pick = (id?: string) => {
    if (id?.startsWith("fct_")) setParams({ fact: id });
    else if (id) location.hash = linkTo(id);
  };
  return (
    <aside aria-label="Neighbours">
      <h2>Neighbours</h2>
      <div class="card neighbours">
        <Graph
          label={`Neighbours of ${entity.name}`}
          elements={elements}
          styles={styles}
          onPick={pick}
          selected={params.fact}
        />
        <div class="chips">
          {neighbours.map(({ id, name }) => (
            <a key={id} href={linkTo(id)}>
              {name}
            </a>
          ))}
        </div>
      </div>
    </aside>
  );
}
