import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { pathToFileURL } from "node:url";
import type { Page } from "@playwright/test";
import { clickNode, drawnNodes } from "./graph";
import { expect, type Recount, test } from "./recount";

const panel = (page: Page) => page.getByRole("complementary", { name: "Skills" });
const labels = async (page: Page) => (await drawnNodes(page)).map((node) => node.label).sort();

const ingestSkills = (recount: Recount) =>
  recount.ingest({
    "2024-01-10.md": "I wrote a parser in Python for Mara Voss </script><img src=x onerror=alert(1)>.",
    "2024-04-10.md": "I debugged our Python service.",
    "2024-08-10.md": "I implemented a cache in Python.",
    "2024-09-01.md": "I studied the Rust programming language.",
  });

test("the map zooms and searches, and a skill leads to its evidence", async ({ page, recount }) => {
  await ingestSkills(recount);
  await recount.serve(page, "skills");
  const sizeOf = async (label: string) =>
    (await drawnNodes(page)).find((node) => node.label === label)?.size ?? 0;
  await expect.poll(() => labels(page)).toEqual(expect.arrayContaining(["Python", "Rust"]));
  const size = await sizeOf("Python");
  expect(size).toBeGreaterThan(await sizeOf("Rust"));
  await page.getByRole("button", { name: "Zoom in" }).click();
  expect(await sizeOf("Python")).toBeGreaterThan(size);
  await page.getByRole("searchbox").fill("pyth");
  await expect.poll(() => labels(page)).toEqual(["Python"]);
  await expect(panel(page).getByRole("link")).toHaveAccessibleName(/^Python Level \d of 5, historical$/);
  await clickNode(page, "Python");
  await expect(page.getByText("Correct this skill")).toHaveCount(0);
  await panel(page).getByRole("link", { name: "I debugged our" }).click();
  await expect(page.locator("mark")).toHaveText(/^I debugged our Python service/);
});

test("a skill is renamed, locked, hidden and merged, and each can be undone", async ({ page, recount }) => {
  await ingestSkills(recount);
  await recount.serve(page, "skills", { write: true });
  await panel(page).getByRole("link", { name: /^Rust/ }).click();
  await page.getByText("Correct this skill").click();
  await page.getByLabel("Name").fill("Python");
  await page.getByRole("button", { name: "Rename" }).click();
  await expect(page.getByRole("alert")).toContainText("already");
  await page.getByLabel("Name").fill("Crabs");
  await page.getByRole("button", { name: "Rename" }).click();
  await expect(panel(page).getByRole("heading", { level: 2 })).toHaveText("Crabs");
  await page.getByRole("combobox", { name: "Level" }).selectOption("5");
  await expect(panel(page).getByRole("img")).toHaveAccessibleName(/Level 5/);
  await page.getByRole("button", { name: "Hide" }).click();
  await expect.poll(() => labels(page)).not.toContain("Crabs");
  await page.getByRole("button", { name: "Undo" }).click();
  await expect.poll(() => labels(page)).toContain("Crabs");
  await page.getByLabel("Same as").selectOption({ label: "Python" });
  await page.getByRole("button", { name: "Merge" }).click();
  await expect.poll(() => labels(page)).not.toContain("Crabs");
  await page.getByRole("button", { name: "Undo" }).click();
  await expect.poll(() => labels(page)).toContain("Crabs");
});

async function openViewer(page: Page, recount: Recount, ...options: string[]): Promise<string> {
  const folder = join(recount.folder, "site");
  await recount.run("export", "viewer", folder, ...options);
  await page.goto(pathToFileURL(join(folder, "index.html")).href);
  await clickNode(page, "Python");
  await expect(panel(page).getByRole("heading", { level: 2 })).toHaveText("Python");
  return folder;
}

test("the static viewer works from a file, with its quotes as text", async ({ page, recount }) => {
  await ingestSkills(recount);
  await openViewer(page, recount);
  await page.reload();
  await expect(panel(page)).toContainText("Mara Voss </script><img");
  await expect(page.locator("img")).toHaveCount(0);
});

test("no file of a public viewer has a quote, a path or a hidden skill", async ({ page, recount }) => {
  await ingestSkills(recount);
  await recount.run("curate", "rename", "Rust", "Crabfishing");
  await recount.run("curate", "hide", "Crabfishing");
  const folder = await openViewer(page, recount, "--public");
  await expect(panel(page)).not.toContainText("Evidence");
  for (const name of readdirSync(folder)) {
    expect(readFileSync(join(folder, name), "utf8"), name).not.toMatch(
      /Mara Voss|I debugged|notes\/|Crabfishing/,
    );
  }
});
