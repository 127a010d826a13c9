import type { ComponentChildren } from "preact";
import type { Place } from "../answers";
import { day, fileName } from "../format";

/** The parts that there are, with dots between them. */
export function Meta({ parts }: { parts: (string | null | undefined | false)[] }) {
  return <p class="meta">{parts.filter(Boolean).join(" · ")}</p>;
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
  const { title, source = "", time, page } = place;
  const Tag = href ? "a" : "div";
  return (
    <Tag class="quote" href={href}>
      {children}
      <q dir="auto">{text}</q>
      <Meta parts={[speaker, title || fileName(source), page ? `page ${page}` : null, time && day(time)]} />
    </Tag>
  );
}
