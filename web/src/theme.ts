import { useEffect, useState } from "preact/hooks";

const key = "recount.theme";
const systemIsDark = matchMedia("(prefers-color-scheme: dark)");

const systemTheme = () => (systemIsDark.matches ? "dark" : "light");
const currentTheme = () => localStorage.getItem(key) ?? systemTheme();

function applyTheme() {
  document.documentElement.dataset.theme = currentTheme();
  dispatchEvent(new Event("themechange"));
}

export function startTheme() {
  applyTheme();
  systemIsDark.addEventListener("change", applyTheme);
}

/** Going back to the system's theme follows the system again. */
export function toggleTheme() {
  const next = currentTheme() === "dark" ? "light" : "dark";
  if (next === systemTheme()) localStorage.removeItem(key);
  else localStorage.setItem(key, next);
  applyTheme();
}

export function useTheme(): string {
  const [theme, setTheme] = useState(currentTheme);
  useEffect(() => {
    const follow = () => setTheme(currentTheme());
    addEventListener("themechange", follow);
    return () => removeEventListener("themechange", follow);
  }, []);
  return theme;
}

/** A colour of styles/base.css, for a canvas. */
export function colour(name: string): string {
  return getComputedStyle(document.documentElement).getPropertyValue(`--${name}`);
}
