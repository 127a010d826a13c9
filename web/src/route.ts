import { useEffect, useState } from "preact/hooks";

/** All that a page shows is in its address, `#/page/id?name=value`, so that it can be bookmarked. */
export interface Route {
  page: string;
  id: string;
  params: Record<string, string | undefined>;
}

type Params = Record<string, string | number | undefined>;

export function link(page: string, id = "", params: Params = {}): string {
  const given = Object.entries(params).filter(([, value]) => value !== undefined && value !== "");
  const query = new URLSearchParams(given.map(([name, value]) => [name, String(value)])).toString();
  return `#/${page}${id && `/${id}`}${query && `?${query}`}`;
}

function currentRoute(): Route {
  const [, page = "", id = "", query] = /^#\/([^/?]*)\/?([^?]*)\??(.*)$/.exec(location.hash) ?? [];
  return { page, id, params: Object.fromEntries(new URLSearchParams(query)) };
}

/** Changes the address without a step in the history, as each key press would add one. */
export function setParams(changes: Params) {
  const { page, id, params } = currentRoute();
  history.replaceState(null, "", link(page, id, { ...params, ...changes }));
  dispatchEvent(new HashChangeEvent("hashchange"));
}

export function useRoute(): Route {
  const [route, setRoute] = useState(currentRoute);
  useEffect(() => {
    const follow = () => setRoute(currentRoute());
    addEventListener("hashchange", follow);
    follow();
    return () => removeEventListener("hashchange", follow);
  }, []);
  return route;
}

export function useTitle(title: string | undefined) {
  useEffect(() => {
    document.title = title ? `${title} · Recount` : "Recount";
  }, [title]);
}

/** `value`, once it has stood still for a moment. */
export function useSettled<T>(value: T): T {
  const [settled, setSettled] = useState(value);
  useEffect(() => {
    const timer = setTimeout(() => setSettled(value), 120);
    return () => clearTimeout(timer);
  }, [value]);
  return settled;
}
