/** What the operations answer, as far as the app reads it. docs/commands.md describes each. */

export interface Named {
  id: string;
  name: string;
}

export interface Span {
  start: number;
  end: number;
}

/** How something was read from a picture or a recording. All are null for a source's own text. */
export interface Derived {
  derivation: string | null;
  evidence_mode: string | null;
  derived_by: string | null;
}

export interface Place extends Span, Derived {
  document: string;
  source: string;
  title: string;
  page: number | null;
  seconds: number | null;
  time: string | null;
  earlier_version?: string | null;
}

export interface Passage extends Place {
  id: string;
  text: string;
  section: string[];
  speakers: string[];
}

export interface Claim extends Passage {
  speaker: string | null;
  valid_from: string | null;
  valid_to: string | null;
  spans: (Span & { text: string })[];
}

export interface Hit extends Passage {
  kind: "passage" | "claim";
  matches: [number, number][];
}

export interface Version {
  id: string;
  size: number;
  recorded_at: string;
  converter: string;
  current: boolean;
  shown: boolean;
}

export interface DocumentRow {
  id: string;
  source: string;
  title: string;
  time: string | null;
  file_type: string;
}

export interface ShownDocument extends DocumentRow {
  kind: "document" | "version";
  state: string;
  metadata: Record<string, string | number | (string | number)[]>;
  warnings: string[];
  markdown: string;
  source_map: Derived[];
  paging: Span & { page: number; pages: number };
  versions: Version[];
  extractions?: { claims: Claim[] }[];
}

export interface Facet {
  field: string;
  type: "string" | "integer" | "list";
  declared: boolean;
  documents: number;
  distinct: number;
  min: number | null;
  max: number | null;
  values: { value: string | number; documents: number }[];
  truncated: boolean;
}

export interface Fact extends Derived {
  id: string;
  subject: Named;
  predicate: string;
  object: Named | null;
  statement: string;
  valid_from: string | null;
  valid_to: string | null;
  over_by: string | null;
  holds: "now" | "past" | "future";
  support: number;
  against: number;
  contradicts: string[];
  in_doubt: boolean;
}

export interface Entity extends Named {
  aliases: string[];
  summary: string | null;
  facts: number;
  owner: boolean;
}

export interface Explanation {
  evidence: { stance: string; counts: boolean; claim: Claim }[];
  history: { id: string; recorded_at: string; change: string }[];
  truncated: boolean;
}

export type Freshness = "active" | "warming" | "stale" | "historical";

export interface Skill extends Named {
  domain: string;
  level: number;
  level_name: string;
  confidence: number;
  freshness: Freshness;
  first_seen: string | null;
  last_seen: string | null;
  evidence: number;
  documents: number;
  related: Named[];
  hidden?: boolean;
  locked?: boolean;
}

export interface SkillGrounds {
  reasons: string[];
  evidence: (Place & { type: string; quote: string })[];
}

export interface Material {
  source: string;
  status: string;
  reason: string | null;
}

export interface Job {
  stage: string;
  status: string;
  items: number;
  reason: string | null;
}

export interface Status {
  documents: number;
  passages: number;
  claims: number;
  entities: number;
  facts: number;
  materials: Record<string, number>;
  pending: Record<string, number>;
  work: Record<string, number>;
  waiting_for: string | null;
  progress: { state: string; phase: Phase } | null;
}

export interface Phase {
  name: string;
  unit: string;
  done: number;
  total: number;
  seconds_left: number | null;
}

export interface Merge {
  id: string;
  from: Entity;
  into: Entity;
  reason: string;
}

export interface Listed {
  truncated: boolean;
  empty: "no_match" | "unknown_entity" | "not_processed" | null;
  notes?: string[];
}
