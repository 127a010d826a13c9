import type { ElementDefinition, StylesheetJson } from "cytoscape";
import type { Skill } from "../answers";
import { colour } from "../theme";

// Skills lie on a grid, so no labels overlap and the same skills always give the same map.

const cell = { width: 104, height: 88 };
const gap = { x: 36, y: 58 };

export const freshnesses = ["active", "warming", "stale", "historical"] as const;
export const levels = ["none", "exposure", "practice", "independent", "strong", "expert"];

/** The domains with most to show first, and in each the strongest skills. */
export function byDomain(skills: Skill[]): [string, Skill[]][] {
  const domains = new Map<string, Skill[]>();
  for (const skill of skills.toSorted(
    (one, other) => other.level - one.level || other.evidence - one.evidence,
  )) {
    domains.set(skill.domain, [...(domains.get(skill.domain) ?? []), skill]);
  }
  return [...domains].sort(([, one], [, other]) => other.length - one.length);
}

function blockFor(domain: string, members: Skill[]) {
  const columns = Math.min(members.length, Math.ceil(Math.sqrt(members.length * 1.4)));
  const width = columns * cell.width + gap.x;
  const height = Math.ceil(members.length / columns) * cell.height + gap.y;
  return { domain, members, columns, width, height };
}

/** Domains fill shelves, to about `aspect` times as wide as high. */
export function elementsOf(skills: Skill[], aspect: number): ElementDefinition[] {
  const blocks = byDomain(skills).map(([domain, members]) => blockFor(domain, members));
  const room = 1.1 * Math.sqrt(aspect * blocks.reduce((area, block) => area + block.width * block.height, 0));
  const elements: ElementDefinition[] = [];
  let [left, top, bottom] = [0, 0, 0];
  for (const { domain, members, columns, width, height } of blocks) {
    if (left > 0 && left + width > room) [left, top] = [0, bottom];
    const parent = `domain ${domain}`;
    const inner = { width: width - gap.x, height: height - gap.y };
    elements.push({
      data: { id: parent, label: domain, ...inner },
      position: { x: left + (inner.width - cell.width) / 2, y: top + (inner.height - cell.height) / 2 + 10 },
      classes: "ground",
    });
    members.forEach(({ id, name, level, freshness }, at) => {
      elements.push({
        data: { id, label: name, size: 8 + 8 * level },
        position: { x: left + (at % columns) * cell.width, y: top + Math.floor(at / columns) * cell.height },
        classes: `skill ${freshness}`,
      });
    });
    left += width;
    bottom = Math.max(bottom, top + height);
  }
  return [...elements, ...ties(skills)];
}

function ties(skills: Skill[]): ElementDefinition[] {
  const known = new Set(skills.map((skill) => skill.id));
  const pairs = skills.flatMap((skill) =>
    skill.related.filter(({ id }) => known.has(id)).map(({ id }) => [skill.id, id].sort()),
  );
  return [...new Map(pairs.map((pair) => [pair.join(), pair]))].map(([id, [source, target]]) => ({
    data: { id, source, target },
  }));
}

export function styles(): StylesheetJson {
  return [
    {
      selector: ".ground",
      style: {
        shape: "round-rectangle",
        width: "data(width)",
        height: "data(height)",
        padding: "8px",
        "background-color": colour("surface"),
        "border-color": colour("line"),
        "border-width": 1,
        color: colour("muted"),
        "font-size": 14,
        "font-weight": "bold",
        "text-margin-y": -7,
        "z-compound-depth": "bottom",
        events: "no",
      },
    },
    {
      selector: ".skill",
      style: {
        width: "data(size)",
        height: "data(size)",
        "font-size": 13,
        "min-zoomed-font-size": 5,
        "text-valign": "bottom",
        "text-margin-y": 5,
        "text-wrap": "wrap",
        "text-max-width": `${cell.width - 8}px`,
        "text-outline-color": colour("surface"),
        "text-outline-width": 2,
        "text-events": "yes",
      },
    },
    ...freshnesses.map((name) => ({ selector: `.${name}`, style: { "background-color": colour(name) } })),
    {
      selector: "edge",
      style: {
        width: 1,
        opacity: 0.3,
        "line-color": colour("line-strong"),
        "curve-style": "unbundled-bezier",
        events: "no",
      },
    },
    { selector: "edge.faded", style: { opacity: 0 } },
    { selector: "edge.chosen", style: { width: 2, opacity: 0.8, "line-color": colour("accent") } },
    {
      selector: "node.chosen",
      style: { "border-width": 3, "border-color": colour("ink"), "font-weight": "bold" },
    },
  ];
}
