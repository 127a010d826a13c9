import type { ComponentChildren } from "preact";
import type { Derived, Place } from "../answers";
import { day, fileName, position, words } from "../format";

/** Marks what was read from a picture or a recording, and warns where the words are a model's. */
export function Derivation({ of }: { of: Partial<Derived> }) {
  const { derivation, evidence_mode, derived_by } = of;
  if (!derivation || !evidence_mode) return null;
  return (
    <span
      class={evidence_mode === "source_expression" ? "tag" : "tag warning"}
      title={derived_by ?? undefined}
    >
      {derivation === "ocr" ? "OCR" : words(derivation)}: {words(evidence_mode)}
    </span>
  );
}

/** The parts that there are, with dots between them. */
export function Meta({ parts, of }: { parts: (string | null | undefined | false)[]; of?: Partial<Derived> }) {
  return (
    <p class="meta">
      {parts.filter(Boolean).join(" · ")}
      {of && <Derivation of={of} />}
    </p>
  );
}

interface Props {
  text: string;
  place: Partial<Place>;
  speaker?: string | null;
  /** Opens the quote in its document. */
  href?: string;
  children?: ComponentChildren;
}

export function Quote({ text, place, speaker, href, children }: Props) {
  const { title, source = "", time } = place;
  const Tag = href ? "a" : "div";
  return (
    <Tag class="quote" href={href}>
      {children}
      <q dir="auto">{text}</q>
      <Meta parts={[speaker, title || fileName(source), position(place), time && day(time)]} of={place} />
    </Tag>
  );
}
