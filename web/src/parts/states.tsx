import type { ComponentChildren } from "preact";
import type { Loaded } from "../api";
import { setParams } from "../route";
import { Icon, type IconName } from "./icon";

export function Empty(props: { icon: IconName; title: string; children?: ComponentChildren }) {
  return (
    <div class="empty">
      <Icon name={props.icon} />
      <h2>{props.title}</h2>
      {props.children}
    </div>
  );
}

/** The program's messages put commands in backticks. */
export function Message({ text }: { text: string }) {
  return <>{text.split("`").map((piece, at) => (at % 2 ? <code key={at}>{piece}</code> : piece))}</>;
}

export function Problem({ text, retry }: { text: string | undefined; retry?: () => void }) {
  if (!text) return null;
  return (
    <div class="problem" role="alert">
      <Icon name="problem" />
      <p>
        <Message text={text} />
      </p>
      {retry && <button onClick={retry}>Try again</button>}
    </div>
  );
}

export function Note({ text }: { text: string }) {
  return (
    <p class="note">
      <Message text={text} />
    </p>
  );
}

export function Await<T>({
  loaded,
  children,
}: {
  loaded: Loaded<T>;
  children: (answer: T) => ComponentChildren;
}) {
  if (loaded.error) return <Problem text={loaded.error} retry={loaded.reload} />;
  if (loaded.answer === undefined) return <p class="loading">Loading…</p>;
  return <>{children(loaded.answer)}</>;
}

/** Doubles the address's `k`. */
export function More({ k, truncated }: { k: number; truncated: boolean }) {
  if (!truncated) return null;
  return (
    <button class="more" onClick={() => setParams({ k: 2 * k })}>
      Show more
    </button>
  );
}
