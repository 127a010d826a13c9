import type { Route } from "./route";

type Params = Route["params"];

// A condition on a field of metadata is one parameter of the address: `is:client=Acme` with any value, or
// `from:year` or `to:year` with a number.

const fixed = ["source", "speaker", "after", "before", "auto"];

export const valueParam = (field: string, value: string | number) => `is:${field}=${value}`;
export const boundParam = (field: string, end: "from" | "to") => `${end}:${field}`;

function fieldConditions(params: Params) {
  return Object.entries(params).flatMap(([name, given]) => {
    const [, kind, field, value] = /^(is|from|to):([^=]+)=?(.*)$/s.exec(name) ?? [];
    if (!field || !given) return [];
    const test = kind === "is" ? `=${value}` : `${kind === "from" ? ">" : "<"}=${given}`;
    return [{ name, field, value: kind === "is" ? value : undefined, where: field + test }];
  });
}

/** The fields that have a condition. */
export function filteredFields(params: Params): string[] {
  return fieldConditions(params).map(({ field }) => field);
}

export function chosenValues(params: Params, of: string): string[] {
  return fieldConditions(params).flatMap(({ field, value }) =>
    field === of && value !== undefined ? [value] : [],
  );
}

/** As the operations take it. `except` names a field whose conditions are left out. */
export function filterOf(params: Params, except?: string) {
  const where = [
    ...["source", "speaker"].flatMap((key) => (params[key] ? [`${key}=${params[key]}`] : [])),
    ...fieldConditions(params).flatMap(({ field, where }) => (field === except ? [] : [where])),
  ];
  return { where, after: params.after, before: params.before };
}

/** The changes to the address that clear every filter. */
export function withoutFilters(params: Params): Params {
  const names = [...fixed.filter((name) => params[name]), ...fieldConditions(params).map(({ name }) => name)];
  return Object.fromEntries(names.map((name) => [name, ""]));
}

export const isFiltered = (params: Params) => Object.keys(withoutFilters(params)).length > 0;
