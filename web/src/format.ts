const dayFormat = new Intl.DateTimeFormat(undefined, { dateStyle: "medium", timeZone: "UTC" });
const momentFormat = new Intl.DateTimeFormat(undefined, { dateStyle: "medium", timeStyle: "short" });

/** The day as the source has it, whatever the reader's time zone. */
export function day(time: string): string {
  const date = new Date(time.slice(0, 10));
  return time.length < 10 || Number.isNaN(date.getTime()) ? time : dayFormat.format(date);
}

/** A time of the store's own clock, in the reader's time zone. */
export function moment(time: string): string {
  return momentFormat.format(new Date(time));
}

export function period(from: string | null, to: string | null): string {
  if (from && to) return day(from) === day(to) ? day(from) : `${day(from)} – ${day(to)}`;
  if (from) return `since ${day(from)}`;
  return to ? `until ${day(to)}` : "";
}

/** The page of a document, or the moment of a recording. */
export function position({ page, seconds }: { page?: number | null; seconds?: number | null }): string {
  if (page) return `page ${page}`;
  if (typeof seconds !== "number") return "";
  return `at ${Math.floor(seconds / 60)}:${String(Math.floor(seconds % 60)).padStart(2, "0")}`;
}

export function count(number: number, one: string, many = `${one}s`): string {
  return `${number.toLocaleString()} ${number === 1 ? one : many}`;
}

export function words(identifier: string): string {
  return identifier.replace(/^other:/, "").replaceAll("_", " ");
}

export function fileName(source: string): string {
  return source.split("/").findLast(Boolean) ?? source;
}

/** The store counts UTF-8 bytes, and JavaScript UTF-16 units. An offset outside the text means its nearest end. */
export function indexOfByte(text: string, offset: number): number {
  return new TextEncoder().encodeInto(text, new Uint8Array(Math.min(Math.max(offset, 0), 3 * text.length)))
    .read;
}
