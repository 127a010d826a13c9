import { expect, type Page } from "@playwright/test";
import type { Core } from "cytoscape";

/** Cytoscape keeps its instance on the container, and that alone knows what the canvas shows. */
type Container = HTMLElement & { _cyreg?: { cy: Core } };

const graphOf = (page: Page) => page.locator(".graph > [role=img]");

/** The nodes that are not faded, with their places on the canvas and their sizes. */
export function drawnNodes(page: Page) {
  return graphOf(page).evaluate((container: Container) =>
    (container._cyreg?.cy.nodes().not(".faded, .ground").nodes().toArray() ?? []).map((node) => ({
      label: node.data("label") as string,
      position: node.renderedPosition(),
      size: node.renderedWidth(),
    })),
  );
}

export async function clickNode(page: Page, label: string) {
  const find = async () => (await drawnNodes(page)).find((node) => node.label === label);
  await expect.poll(find).toBeDefined();
  await graphOf(page).hover();
  await graphOf(page).click({ position: (await find())?.position });
}
