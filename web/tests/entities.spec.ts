import type { Page } from "@playwright/test";
import { clickNode } from "./graph";
import { chat, expect, type Recount, test } from "./recount";

const timeline = (page: Page) => page.getByRole("list", { name: "Timeline" });

async function openAda(page: Page, recount: Recount) {
  await recount.ingest({
    "work.md": "Ada Lee joined Globex in March 2019.\n\nAda Lee joined Initech in June 2022.",
    "a.jsonl": chat(["Ben Roth", "2024-03-01", "Ada Lee lives in Porto."]),
    "b.jsonl": chat(["Cy Dunn", "2024-03-03", "Ada Lee lives in Leeds."]),
  });
  await recount.serve(page, "entities");
  await page.getByRole("searchbox").fill("ada");
  await expect(page.getByRole("main").getByRole("link")).toHaveCount(1);
  await page.getByRole("link", { name: /^Ada Lee/ }).click();
  await expect(timeline(page).getByRole("listitem")).toHaveCount(4);
}

test("a fact leads to its quote, and the quote into its document", async ({ page, recount }) => {
  await openAda(page, recount);
  await timeline(page).getByRole("button", { name: "Initech" }).click();
  await timeline(page).getByRole("link", { name: "joined Initech" }).click();
  await expect(page.locator("mark")).toHaveText("Ada Lee joined Initech in June 2022.");
});

test("the sides of a disagreement stand next to each other, with who said so", async ({ page, recount }) => {
  await openAda(page, recount);
  const disagreement = page.getByRole("group", { name: "Disagreement" });
  await expect(disagreement.getByRole("link")).toHaveCount(2);
  const porto = await disagreement.getByRole("link", { name: /Porto.*Ben Roth/ }).boundingBox();
  const leeds = await disagreement.getByRole("link", { name: /Leeds.*Cy Dunn/ }).boundingBox();
  expect(porto?.y).toBe(leeds?.y);
  expect(porto?.x).not.toBe(leeds?.x);
});

test("each clock has its own date", async ({ page, recount }) => {
  await openAda(page, recount);
  await page.getByLabel("What held on").fill("2020-01-01");
  await expect(timeline(page)).not.toContainText("Initech");
  await expect(timeline(page)).toContainText("Globex");
  await expect(page.getByRole("complementary", { name: "Neighbours" })).not.toContainText("Initech");
  await page.getByLabel("As believed on").fill("2020-01-01");
  await expect(page.getByText("No facts on these dates")).toBeVisible();
  await page.getByRole("button", { name: "Clear dates" }).click();
  await expect(timeline(page)).toContainText("Initech");
});

test("a click on a node of the graph opens that neighbour", async ({ page, recount }) => {
  await recount.ingest({ "a.md": "Ada Lee works at Globex." });
  await recount.serve(page, "entities");
  await page.getByRole("link", { name: /^Ada Lee/ }).click();
  await clickNode(page, "Globex");
  await expect(page.getByRole("heading", { level: 1 })).toHaveText("Globex");
});

test("the review queue merges one pair and keeps another apart", async ({ page, recount }) => {
  await recount.ingest({ "a.md": "Mara Voss works at Acme Robotics.", "b.md": "Maria Voss works at Acme." });
  await recount.serve(page, "review", { write: true });
  const question = (text: string) => page.locator("section", { hasText: text });
  await question("Are Acme and").getByRole("button", { name: "Merge them" }).click();
  await expect(question("Are Acme and")).toHaveCount(0);
  await question("Voss the same?").getByRole("button", { name: "Keep apart" }).click();
  await expect(page.getByText("Nothing to review")).toBeVisible();
  const { entities } = JSON.parse(await recount.run("entities", "--json")) as {
    entities: { name: string }[];
  };
  expect(entities.map(({ name }) => name).sort()).toEqual(["Acme Robotics", "Mara Voss", "Maria Voss"]);
});

test("a server that only reads shows the queue without its buttons", async ({ page, recount }) => {
  await recount.ingest({ "a.md": "Mara Voss works at Acme Robotics.", "b.md": "Ivo Brandt works at Acme." });
  await recount.serve(page, "review");
  await expect(page.getByRole("heading", { name: "Are Acme and Acme Robotics the same?" })).toBeVisible();
  await expect(page.getByRole("main").getByRole("button")).toHaveCount(0);
});
