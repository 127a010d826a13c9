import { useEffect, useRef } from "preact/hooks";
import { type Route, setParams } from "../route";
import { Icon } from "./icon";

// Each of these shows and sets one parameter of the address.

export function SearchBox({ label, params }: { label: string; params: Route["params"] }) {
  const input = useRef<HTMLInputElement>(null);
  useEffect(() => {
    // On a phone, the keyboard would cover the page.
    if (matchMedia("(hover: hover)").matches) input.current?.focus({ preventScroll: true });
  }, []);
  return (
    <label class="search-box">
      <Icon name="search" />
      <input
        ref={input}
        type="search"
        aria-label={label}
        placeholder={label}
        autocomplete="off"
        spellcheck={false}
        value={params.q ?? ""}
        onInput={(event) => setParams({ q: event.currentTarget.value, k: undefined })}
      />
      <kbd aria-hidden="true">/</kbd>
    </label>
  );
}

interface Field {
  label: string;
  name: string;
  params: Route["params"];
}

/** The first of `choices` stands for no value. */
export function Choice({
  label,
  name,
  params,
  choices,
}: Field & { choices: [value: string, text: string][] }) {
  const chosen = params[name] ?? "";
  const isListed = choices.some(([value]) => value === chosen);
  return (
    <label class="field">
      <span>{label}</span>
      <select value={chosen} onChange={(event) => setParams({ [name]: event.currentTarget.value })}>
        {choices.map(([value, text]) => (
          <option key={value} value={value}>
            {text}
          </option>
        ))}
        {!isListed && <option>{chosen}</option>}
      </select>
    </label>
  );
}

export function DateField({ label, name, params }: Field) {
  const input = useRef<HTMLInputElement>(null);
  const value = params[name] ?? "";
  // Setting the value while a date is half typed would wipe it.
  useEffect(() => {
    if (input.current && input.current !== document.activeElement) input.current.value = value;
  }, [value]);
  return (
    <label class={value ? "field date" : "field date unset"}>
      <span>{label}</span>
      <input
        ref={input}
        type="date"
        min="1000-01-01"
        max="9999-12-31"
        onChange={({ currentTarget: field }) =>
          setParams({ [name]: field.validity.valid ? field.value : "" })
        }
      />
    </label>
  );
}
