import { createContext } from "preact";
import { useEffect, useState } from "preact/hooks";
import type { Material } from "./answers";

/** Whether the server was started with --allow-write. */
export const CanWrite = createContext(false);

const tokenKey = "recount.token";

export function setToken(token: string) {
  sessionStorage.setItem(tokenKey, token);
}

async function send<T>(path: string, request: RequestInit): Promise<T> {
  const headers = new Headers(request.headers);
  const token = sessionStorage.getItem(tokenKey);
  if (token) headers.set("Authorization", `Bearer ${token}`);
  const response = await fetch(path, { ...request, headers }).catch(() => {
    throw new Error("The server does not answer. Is `recount serve` still running?");
  });
  if (response.ok) return (await response.json()) as T;
  if (response.status === 401) dispatchEvent(new CustomEvent("unauthorised", { detail: token }));
  const problem = (await response.json().catch(() => ({}))) as { detail?: string };
  throw new Error(problem.detail ?? `The server answered with status ${response.status}.`);
}

/** Options that are undefined or an empty text are left out. */
export function call<T>(operation: string, options: object = {}, signal?: AbortSignal): Promise<T> {
  const body = JSON.stringify(options, (_key, value: unknown) => (value === "" ? undefined : value));
  const headers = { "Content-Type": "application/json" };
  return send(`v1/${operation}`, { method: "POST", headers, body, signal });
}

export function health(): Promise<{ allow_write: boolean }> {
  return send("healthz", {});
}

export interface Loaded<T> {
  /** While a new answer loads, this is still the last one, so that the page does not flicker. */
  answer?: T;
  error?: string;
  loading: boolean;
  reload: () => void;
}

export function messageOf(error: unknown): string {
  return error instanceof Error ? error.message : String(error);
}

/** Loads again whenever `key` changes, and abandons the load before. */
export function useLoaded<T>(key: string, load: (signal: AbortSignal) => Promise<T>): Loaded<T> {
  const [round, setRound] = useState(0);
  const [state, setState] = useState<{ answer?: T; error?: string; wanted?: string }>({});
  const wanted = `${round} ${key}`;
  useEffect(() => {
    const controller = new AbortController();
    const settle = (outcome: typeof state) => {
      if (!controller.signal.aborted) setState({ ...outcome, wanted });
    };
    load(controller.signal).then(
      (answer) => settle({ answer }),
      (error: unknown) => settle({ error: messageOf(error) }),
    );
    return () => controller.abort();
  }, [wanted]);
  return { ...state, loading: state.wanted !== wanted, reload: () => setRound((last) => last + 1) };
}

export function useAnswer<T>(operation: string, options: object = {}): Loaded<T> {
  return useLoaded(operation + JSON.stringify(options), (signal) => call<T>(operation, options, signal));
}

/** For a control that changes the store. `done` runs after each change that succeeded. */
export function useChange(done: () => void) {
  const [state, setState] = useState<{ busy: boolean; error?: string }>({ busy: false });
  const run = (operation: string, options: object) => {
    setState({ busy: true });
    call(operation, options).then(
      () => {
        setState({ busy: false });
        done();
      },
      (error: unknown) => setState({ busy: false, error: messageOf(error) }),
    );
  };
  return { ...state, run };
}

export function upload(file: File): Promise<{ id: string }> {
  const headers = { "Content-Type": "application/octet-stream" };
  return send(`v1/upload?name=${encodeURIComponent(file.name)}`, { method: "POST", headers, body: file });
}

export function followUpload(id: string): Promise<{ status: string; materials?: Material[] }> {
  return send(`v1/uploads/${id}`, {});
}
