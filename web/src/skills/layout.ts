import type { ElementDefinition, StylesheetJson } from "cytoscape";
import type { Skill } from "../answers";
import { colour } from "../theme";

// Skills lie on a grid, so no labels overlap and the same skills always give the same map.

const cell = { width: 104, height: 92 };
const gap = { x: 36, y: 58 };
const letterWidth = 8;
const labelRoom = 13;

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

interface Block {
  domain: string;
  members: Skill[];
  columns: number;
  width: number;
  height: number;
}

function blockFor(domain: string, members: Skill[]): Block {
  const rows = Math.max(1, Math.round(Math.sqrt(members.length / 1.5)));
  const columns = Math.ceil(members.length / rows);
  const width = Math.max(columns * cell.width, domain.length * letterWidth) + gap.x;
  return { domain, members, columns, width, height: rows * cell.height + gap.y };
}

const sum = (numbers: number[]) => numbers.reduce((total, number) => total + number, 0);
const widthOf = (shelf: Block[]) => sum(shelf.map((block) => block.width));
const heightOf = (shelf: Block[]) => Math.max(...shelf.map((block) => block.height));

function shelve(blocks: Block[], room: number): Block[][] {
  const shelves: Block[][] = [];
  for (const block of blocks) {
    const shelf = shelves.find((one) => widthOf(one) + block.width <= room);
    if (shelf) shelf.push(block);
    else shelves.push([block]);
  }
  return shelves;
}

/** Of some widths, the one at which a view that is `aspect` times as wide as high shows the map largest. */
function bestShelves(blocks: Block[], aspect: number): Block[][] {
  const ideal = Math.sqrt(aspect * sum(blocks.map((block) => block.width * block.height)));
  const extent = (shelves: Block[][]) =>
    Math.max(...shelves.map(widthOf), aspect * sum(shelves.map(heightOf)));
  return [0.9, 1, 1.1, 1.2, 1.35, 1.5]
    .map((factor) => shelve(blocks, factor * ideal))
    .reduce((best, next) => (extent(next) < extent(best) ? next : best));
}

function placed(
  { domain, members, columns, ...outer }: Block,
  left: number,
  top: number,
): ElementDefinition[] {
  const [width, height] = [outer.width - gap.x, outer.height - gap.y];
  const rowHeight = height / Math.ceil(members.length / columns);
  const centre = { x: left + width / 2, y: top + height / 2 };
  return [
    { data: { id: `domain ${domain}`, label: domain, width, height }, position: centre, classes: "ground" },
    ...members.map(({ id, name, level, freshness }, at) => ({
      data: { id, label: name, size: 8 + 8 * level },
      position: {
        x: left + ((at % columns) + 0.5) * (width / columns),
        y: top + (Math.floor(at / columns) + 0.5) * rowHeight - labelRoom,
      },
      classes: `skill ${freshness}`,
    })),
  ];
}

/** Domains stand on shelves, and are stretched to fill them. */
export function elementsOf(skills: Skill[], aspect: number): ElementDefinition[] {
  const shelves = bestShelves(
    byDomain(skills).map(([domain, members]) => blockFor(domain, members)),
    aspect,
  );
  const widest = Math.max(...shelves.map(widthOf));
  const elements: ElementDefinition[] = [];
  let top = 0;
  for (const shelf of shelves) {
    let left = 0;
    for (const block of shelf) {
      const width = (block.width * widest) / widthOf(shelf);
      elements.push(...placed({ ...block, width, height: heightOf(shelf) }, left, top));
      left += width;
    }
    top += heightOf(shelf);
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
