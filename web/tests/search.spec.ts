import type { Page } from "@playwright/test";
import { chat, expect, test } from "./recount";

const results = (page: Page) => page.getByRole("list", { name: "Results" }).locator("> li");

test("finds a word while it is typed, and opens the passage in its document", async ({ page, recount }) => {
  await recount.ingestExamples();
  await recount.serve(page, "");
  await page.getByRole("searchbox").pressSequentially("craw");
  await expect(results(page).first().locator("mark").first()).toHaveText(/^crawl/);
  await page.getByRole("link", { name: "Glaze firing 41 › What went wrong" }).click();
  await expect(page.getByRole("heading", { level: 1 })).toHaveText("Glaze firing 41");
  await expect(page.locator("mark", { hasText: "Eleven mugs came out" })).toBeInViewport();
  await expect(page.locator("mark", { hasText: "I packed 36 mugs" })).toHaveCount(0);
  await page.goBack();
  await expect(page.getByRole("searchbox")).toHaveValue("craw");
});

test("cites the moment of a recording", async ({ page, recount }) => {
  await recount.ingest({ "talk.srt": "1\n00:01:05,000 --> 00:01:07,000\nThe shelves had warped.\n" });
  await recount.serve(page, "search?q=warped");
  await expect(results(page)).toHaveText([/at 1:05/]);
});

test("filters by source, speaker and date, and a bookmark keeps them", async ({ page, recount }) => {
  await recount.ingest({
    "chats/a.jsonl": chat(["Ada", "2021-03-01", "The kiln is cold."]),
    "chats/b.jsonl": chat(["Ben", "2023-03-01", "The kiln is hot."]),
    "diary/2022-01-01.md": "The kiln is new.",
  });
  await recount.serve(page, "search?q=kiln");
  await expect(results(page)).toHaveCount(3);
  await page.getByLabel("Source").selectOption("notes/chats/");
  await expect(results(page)).toHaveCount(2);
  await page.getByLabel("From").fill("2022-06-01");
  await expect(results(page)).toHaveText([/is hot/]);
  await page.reload();
  await expect(page.getByLabel("From")).toHaveValue("2022-06-01");
  await page.getByLabel("Speaker").selectOption("Ada");
  await page.getByRole("button", { name: "Clear the filters" }).click();
  await page.getByLabel("Before").fill("2021-06-01");
  await expect(results(page)).toHaveText([/is cold/]);
});

test("marks a claim's quote exactly, after text of several bytes a character", async ({ page, recount }) => {
  await recount.ingest({
    "a.md": "# Café 🏺 陶芸\n\nÜber 1\\*2 &amp; 🙂🙂. Mara Voss works at Globex. Ünd mehr.\n",
  });
  await recount.serve(page, "search?q=globex&in=claims");
  await results(page).getByRole("link").click();
  await expect(page.locator("mark")).toHaveText(["Mara Voss works at Globex."]);
  await expect(page.getByRole("list", { name: "Claims" }).locator("[aria-current=true]")).toContainText(
    "Globex",
  );
});

test("a link to a passage still opens after its file was edited", async ({ page, recount }) => {
  await recount.ingest({ "gate.md": "The gate code is 4711." });
  await recount.serve(page, "search?q=gate");
  await results(page).getByRole("link").click();
  await recount.ingest({ "gate.md": "The gate code is now 90210." });
  await page.reload();
  await expect(page.getByText("An earlier version")).toBeVisible();
  await expect(page.locator("mark")).toHaveText("The gate code is 4711.");
  await page.getByRole("list", { name: "Versions" }).getByRole("link", { name: "current" }).click();
  await expect(page.getByRole("article")).toHaveText("The gate code is now 90210.");
});

test("a long document opens at its passage, and turns in both directions", async ({ page, recount }) => {
  const sections = Array.from(
    { length: 3000 },
    (_, at) => `## Día ${at}\n\n${"Nada más. ".repeat(20)}${at === 2000 ? "Zeppelin!" : ""}\n\n`,
  );
  await recount.ingest({ "log.md": sections.join("") }, "--through", "index");
  await recount.serve(page, "search?q=zeppelin");
  await results(page).getByRole("link").click();
  await expect(page.locator("mark", { hasText: "Zeppelin" })).toBeInViewport();
  const headings = page.getByRole("article").getByRole("heading");
  expect(await headings.count()).toBeLessThan(200);
  const last = Number((await headings.last().innerText()).slice("Día ".length));
  await page.getByRole("link", { name: "Further" }).first().click();
  await expect(page.getByRole("article")).not.toContainText("Zeppelin");
  await expect(headings.first()).toHaveText(`Día ${last + 1}`);
  await page.getByRole("link", { name: "Earlier" }).first().click();
  await expect(page.getByRole("heading", { name: `Día ${last}` })).toBeAttached();
});

test("the keyboard alone leads from any page to a document", async ({ page, recount }) => {
  await recount.ingestExamples();
  await recount.serve(page, "sources");
  await expect(page.getByRole("heading", { level: 1 })).toHaveText("Sources");
  await page.keyboard.press("/");
  await expect(page.getByRole("searchbox")).toBeFocused();
  await page.keyboard.type("kiln");
  await expect(page.getByRole("status")).toHaveText(/\d results/);
  for (const key of ["ArrowDown", "ArrowDown", "ArrowUp"]) await page.keyboard.press(key);
  const first = results(page).first().getByRole("link");
  await expect(first).toBeFocused();
  const target = await first.getAttribute("href");
  await page.keyboard.press("Enter");
  await expect(page.locator("article mark").first()).toBeVisible();
  expect(new URL(page.url()).hash).toBe(target);
});
