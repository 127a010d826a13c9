import { chat, expect, test } from "./recount";

test("each page of an empty store says what to do", async ({ page, recount }) => {
  await recount.serve(page, "");
  await expect(page.getByRole("main")).toContainText("recount ingest");
  const expected = {
    Entities: "No people or things yet",
    Skills: "No skills yet",
    Sources: "recount ingest PATH",
    Review: "Nothing to review",
  };
  for (const [name, text] of Object.entries(expected)) {
    await page.getByRole("navigation").getByRole("link", { name }).click();
    await expect(page.getByRole("main")).toContainText(text);
  }
});

test("a wrong address and a stopped server are explained", async ({ page, recount }) => {
  await recount.ingest({ "a.md": "Fine." });
  await recount.serve(page, "constructor");
  await expect(page.getByText("There is no such page")).toBeVisible();
  await page.goto(`${recount.url}#/document/doc_missing`);
  await expect(page.getByRole("alert")).toContainText("doc_missing");
  await recount.stop();
  await page.getByRole("button", { name: "Try again" }).click();
  await expect(page.getByRole("alert")).toContainText("does not answer");
});

test("asks for the token, and keeps the page that was wanted", async ({ page, recount }) => {
  const token = "a-token-that-is-long-enough";
  await recount.ingest({ "a.md": "The kiln is new." });
  await recount.serve(page, "search?q=kiln", { token });
  await page.getByLabel("Token").fill("wrong");
  await page.keyboard.press("Enter");
  await expect(page.getByRole("alert")).toHaveText("That token was refused.");
  await page.getByLabel("Token").fill(token);
  await page.keyboard.press("Enter");
  await expect(page.getByRole("list", { name: "Results" })).toContainText("The kiln is new.");
});

test("follows the system's theme until another is chosen", async ({ page, recount }) => {
  const paper = () => page.evaluate(() => getComputedStyle(document.body).backgroundColor);
  await recount.serve(page, "");
  const light = await paper();
  await page.emulateMedia({ colorScheme: "dark" });
  await expect.poll(paper).not.toBe(light);
  await page.getByRole("button", { name: "Switch between light and dark" }).click();
  await page.reload();
  expect(await paper()).toBe(light);
});

test("no page is wider than a phone", async ({ page, recount }) => {
  await page.setViewportSize({ width: 360, height: 740 });
  await recount.ingestExamples();
  await recount.ingest({ [`${"long".repeat(40)}.md`]: `cobalt ${"x".repeat(300)}` });
  await recount.serve(page, "");
  const fits = async (selector: string) => {
    await expect(page.locator(selector).first()).toBeVisible();
    expect(await page.evaluate(() => document.documentElement.scrollWidth)).toBe(360);
  };
  const go = (name: string) => page.getByRole("navigation").getByRole("link", { name }).click();
  await fits(".rows");
  await page.getByRole("searchbox").fill("cobalt");
  await fits(".hits");
  await page.getByRole("link", { name: "Harbour blue" }).first().click();
  await fits("article table");
  await go("Entities");
  await fits(".entity");
  await page.getByRole("link", { name: /^Tomasz/ }).click();
  await fits(".graph canvas");
  await go("Skills");
  await fits(".skill-row");
  await go("Sources");
  await fits(".rows");
});

test("source text stays text", async ({ page, recount }) => {
  await recount.serve(page, "");
  // Were any of this obeyed, it would reach only the test's own server.
  const trap = `${recount.url}trap`;
  const tag = `<img src=${trap} onerror=alert(1)>`;
  const requests: string[] = [];
  page.on("request", (request) => requests.push(request.url()));
  await recount.ingest({
    "<b onmouseover=alert(1)>.md": [
      `---\ntitle: '${tag}'\nnote: '${tag}'\n---`,
      `Zeppelin ${tag} <script>alert(1)</script> <iframe src="${trap}"></iframe> <style>*{display:none}</style>`,
      `![photo](${trap}) [script](javascript:alert(1)) [tab](<java&#9;script:alert(1)>) <javascript:alert(1)>`,
      `[data](data:text/html,hello) [here](#/review) [web](${trap})`,
      `${">".repeat(20)} deep`,
    ].join("\n\n"),
    "chat.jsonl": chat([tag, "2024-01-01", `Zeppelin ${tag}`]),
  });
  const inert = async () => {
    await expect(page.getByRole("main")).toContainText("<script>alert(1)</script>");
    await expect(page.locator("main :is(img, script, iframe, style, b)")).toHaveCount(0);
  };
  await page.getByRole("searchbox").fill("zeppelin");
  await inert();
  await page.getByRole("link", { name: tag }).first().click();
  await expect(page.getByRole("heading", { level: 1 })).toHaveText(tag);
  await inert();
  await expect(page.getByRole("article")).toContainText("deep");
  await expect(page.getByRole("article").getByRole("link")).toHaveText(["web"]);
  await expect(page.getByRole("article").getByRole("link")).toHaveAttribute("rel", "noopener noreferrer");
  expect(requests).not.toContain(trap);
});

test("Markdown that would take minutes to parse is shown as written", async ({ page, recount }) => {
  await recount.ingest({ "nested.md": `${"- ".repeat(14_000)}zeppelin` }, "--through", "index");
  await recount.serve(page, "");
  await page.getByRole("link", { name: "nested.md" }).click();
  await expect(page.getByRole("article")).toContainText("- - - zeppelin");
});
