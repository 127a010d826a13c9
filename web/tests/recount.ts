import { type ChildProcess, execFile, spawn } from "node:child_process";
import { once } from "node:events";
import { mkdirSync, writeFileSync } from "node:fs";
import { dirname, join, resolve } from "node:path";
import { createInterface } from "node:readline";
import { promisify } from "node:util";
import { test as base, expect, type Page } from "@playwright/test";

const project = resolve(import.meta.dirname, "../..");
const program = process.env.RECOUNT ?? join(project, "build/bin/recount");

/** The built program with one store. It makes no vectors, so a search finds only what has its words. */
export class Recount {
  url = "";
  settings = ["embedding.provider=none"];
  private server?: ChildProcess;

  constructor(readonly folder: string) {}

  private options() {
    return ["--store", join(this.folder, "store"), ...this.settings.flatMap((setting) => ["--set", setting])];
  }

  /** Status 3 says only that some files failed. */
  async run(...words: string[]): Promise<string> {
    const done = await promisify(execFile)(program, [...this.options(), ...words]).catch((error: unknown) => {
      if ((error as { code: number }).code !== 3) throw error;
      return error as { stdout: string };
    });
    return done.stdout;
  }

  /** Writes the files into the one folder that is ingested as "notes". */
  async ingest(files: Record<string, string>, ...options: string[]) {
    for (const [name, text] of Object.entries(files)) {
      const path = join(this.folder, "in", name);
      mkdirSync(dirname(path), { recursive: true });
      writeFileSync(path, text);
    }
    await this.run("ingest", join(this.folder, "in"), "--import-prefix", "notes", ...options);
  }

  async ingestExamples() {
    await this.run("ingest", join(project, "examples"), "--import-prefix", "studio", "--owner", "Imogen");
  }

  async serve(page: Page, route: string, { write = false, token = "" } = {}) {
    const words = [...this.options(), "serve", "--port", "0", "--json", ...(write ? ["--allow-write"] : [])];
    const server = spawn(program, words, {
      env: { ...process.env, RECOUNT_TOKEN: token },
      stdio: ["ignore", "pipe", "inherit"],
    });
    this.server = server;
    const [line] = (await once(createInterface(server.stdout), "line")) as [string];
    this.url = (JSON.parse(line) as { url: string }).url;
    await page.goto(`${this.url}#/${route}`);
  }

  async stop() {
    if (this.server?.kill()) await once(this.server, "exit");
    this.server = undefined;
  }
}

export function chat(...turns: [speaker: string, time: string, text: string][]): string {
  return turns.map(([speaker, time, text]) => `${JSON.stringify({ speaker, time, text })}\n`).join("");
}

/** Every test also fails on a script error, a dialog, a breach of the policy, or a request to anywhere else. */
export const test = base.extend<{ recount: Recount }>({
  recount: async ({ page, context }, use, info) => {
    const recount = new Recount(info.outputPath());
    const faults: string[] = [];
    await context.route(/^(?!file:|data:)/, (route) => {
      if (recount.url && route.request().url().startsWith(recount.url)) return route.continue();
      faults.push(`Requested ${route.request().url()}`);
      return route.abort();
    });
    page.on("pageerror", (error) => faults.push(error.message));
    page.on("dialog", (dialog) => {
      faults.push(`Opened the dialog ${dialog.message()}`);
      void dialog.dismiss();
    });
    page.on("console", (message) => {
      if (/Content.Security.Policy/i.test(message.text())) faults.push(message.text());
    });
    await use(recount);
    await page.close();
    await recount.stop();
    expect(faults).toEqual([]);
  },
});

export { expect };
