import type { ComponentChildren } from "preact";
import { useEffect, useErrorBoundary, useLayoutEffect, useRef } from "preact/hooks";
import { messageOf } from "../api";
import { link } from "../route";
import { toggleTheme } from "../theme";
import { Icon, IconButton } from "./icon";
import { Problem } from "./states";

/** "/" goes to the page's search box, and the arrows walk from there through the links marked `data-step`. */
function handleKey(event: KeyboardEvent) {
  if (event.ctrlKey || event.metaKey || event.altKey || event.isComposing) return;
  const target = event.target as HTMLElement;
  const box = document.querySelector<HTMLInputElement>("input[type=search]");
  if (event.key === "/" && !target.matches("input, select, textarea")) {
    event.preventDefault();
    if (box) box.select();
    else location.hash = link("search");
    box?.focus();
  } else if (event.key === "ArrowDown" || event.key === "ArrowUp") {
    const steps = [...document.querySelectorAll<HTMLElement>("input[type=search], [data-step]")];
    if (!steps.includes(target)) return;
    event.preventDefault();
    steps[steps.indexOf(target) + (event.key === "ArrowDown" ? 1 : -1)]?.focus();
  }
}

/** An address that was edited by hand can give a page an answer of another kind. */
function Guarded({ children }: { children: ComponentChildren }) {
  const [error, reset] = useErrorBoundary() as [unknown, () => void];
  return error ? (
    <div class="page">
      <Problem text={`This page cannot be shown. ${messageOf(error)}`} retry={reset} />
    </div>
  ) : (
    <>{children}</>
  );
}

interface Props {
  navigation?: ComponentChildren;
  /** When it changes, the page starts afresh and at its top. */
  place?: string;
  children: ComponentChildren;
}

export function Shell({ navigation, place, children }: Props) {
  const main = useRef<HTMLElement>(null);
  useEffect(() => {
    addEventListener("keydown", handleKey);
    return () => removeEventListener("keydown", handleKey);
  }, []);
  useLayoutEffect(() => {
    scrollTo(0, 0);
    if (!main.current?.contains(document.activeElement)) main.current?.focus({ preventScroll: true });
  }, [place]);
  return (
    <>
      <button class="skip" onClick={() => main.current?.focus()}>
        Skip to the page
      </button>
      <header class="bar">
        <a class="brand" href="#/">
          <Icon name="mark" />
          Recount
        </a>
        {navigation}
        <IconButton name="theme" label="Switch between light and dark" onClick={toggleTheme} />
      </header>
      <main key={place} ref={main} tabIndex={-1}>
        <Guarded>{children}</Guarded>
      </main>
    </>
  );
}
