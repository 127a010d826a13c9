import { once } from "node:events";
import { createServer } from "node:http";
import type { AddressInfo } from "node:net";
import { expect, test } from "./recount";

test("lists what was not read, with the reasons", async ({ page, recount }) => {
  await recount.ingest({ "a.md": "Fine.", "broken.docx": "PK\u0003\u0004 no zip", "empty.md": "" });
  await recount.serve(page, "sources");
  const unread = page.getByRole("list", { name: "Files not read" });
  const { materials } = JSON.parse(await recount.run("list", "materials", "--json")) as {
    materials: { source: string; status: string; reason: string | null }[];
  };
  const left = materials.filter((material) => material.reason);
  expect(left.map((material) => material.status).sort()).toEqual(["failed", "skipped"]);
  for (const { source, status, reason } of left) {
    await page.getByRole("button", { name: status }).click();
    await expect(unread).toContainText(`${source}${reason ?? ""}`);
  }
  await expect(page.getByLabel("Drop files here")).toHaveCount(0);
});

test("follows another process's ingest without a reload", async ({ page, recount }) => {
  // An embedding server that keeps the ingest waiting until it is closed.
  const embedder = createServer().listen(0, "127.0.0.1");
  await once(embedder, "listening");
  await recount.serve(page, "sources");
  const documents = page.getByRole("definition").first();
  await expect(documents).toHaveText("0");
  recount.settings = [
    "embedding.provider=openai_compatible",
    `embedding.base_url=http://127.0.0.1:${(embedder.address() as AddressInfo).port}/v1`,
    "embedding.model=slow",
    "work.max_attempts=1",
    "work.backoff_ms=1",
  ];
  const ingest = recount.ingest({ "a.md": "One.", "b.md": "Two." });
  try {
    await expect(documents).toHaveText("2");
    await expect(page.getByRole("progressbar")).toBeVisible();
  } finally {
    embedder.close().closeAllConnections();
    await ingest;
  }
  await expect(page.getByRole("progressbar")).toHaveCount(0);
});

test("an uploaded file becomes searchable", async ({ page, recount }) => {
  await recount.serve(page, "sources", { write: true });
  await page.getByLabel("Drop files here").setInputFiles({
    name: "pâte & glaze #1.md",
    mimeType: "text/markdown",
    buffer: Buffer.from("The zeppelin is in the shed."),
  });
  await expect(page.getByRole("list", { name: "Uploads" })).toContainText("Searchable");
  await page.goto(`${recount.url}#/search?q=zeppelin`);
  await expect(page.getByRole("list", { name: "Results" })).toContainText("pâte & glaze #1.md");
});
