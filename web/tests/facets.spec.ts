import type { Page } from "@playwright/test";
import { expect, type Recount, test } from "./recount";

const results = (page: Page) => page.getByRole("list", { name: "Results" }).locator("> li");
const values = (page: Page, name: string) => page.getByRole("group", { name }).getByRole("button");

async function ingestReports(recount: Recount, ...more: string[]) {
  const fields = [
    "{name: company, text_pattern: '^Company: (.+)'}",
    "{name: fiscal_year, type: integer, path_pattern: '(20[0-9]{2})'}",
    ...more,
  ];
  recount.settings.push(`metadata.fields=[${fields.join(", ")}]`);
  await recount.ingest({
    "a-2022.md": "Company: Acme\n\nRevenue was flat.",
    "a-2024.md": "Company: Acme\n\nRevenue rose.",
    "b-2023.md": "Company: Globex\n\nRevenue fell.",
    "c-2024.md": "Company: R&D = <b>Labs</b>?\n\nRevenue began.",
  });
}

test("values are counted, narrow the results and each other, and a bookmark keeps them", async ({
  page,
  recount,
}) => {
  await ingestReports(recount);
  await recount.serve(page, "search?q=revenue");
  await expect(values(page, "company")).toHaveText(["Acme 2", "Globex 1", "R&D = <b>Labs</b>? 1"]);
  await page.getByRole("button", { name: "Acme" }).click();
  await expect(results(page)).toHaveCount(2);
  await expect(values(page, "fiscal year")).toHaveText(["2022 1", "2024 1"]);
  await page.getByRole("button", { name: "R&D" }).click();
  await page.getByLabel("fiscal year from").fill("2023");
  await page.reload();
  await expect(results(page)).toHaveCount(2);
  await expect(results(page).filter({ hasText: /rose|began/ })).toHaveCount(2);
  await expect(page.getByRole("button", { pressed: true })).toHaveText([/Acme 1/, /R&D/]);
  await page.getByLabel("fiscal year to").fill("2023");
  await page.getByRole("button", { name: "Clear the filters" }).click();
  await expect(results(page)).toHaveCount(4);
});

test("a query's own words become filters, and fields that wait are told of", async ({ page, recount }) => {
  await ingestReports(recount, "{name: auditor}");
  await recount.serve(page, "search?q=revenue+of+Acme+in+2024");
  await expect(results(page)).toHaveCount(4);
  await page.getByLabel("Filter by the values that the query names").check();
  await expect(results(page)).toHaveText([/rose/]);
  await expect(page.getByText("Filtered by company = Acme; fiscal_year = 2024")).toBeVisible();
  await expect(page.getByText("Filters can miss 4 documents")).toBeVisible();
});
