import cytoscape, { type Core, type ElementDefinition, type StylesheetJson } from "cytoscape";
import { useEffect, useLayoutEffect, useRef, useState } from "preact/hooks";
import { colour, useTheme } from "../theme";
import { IconButton } from "./icon";

interface Props {
  label: string;
  /** With their positions. A new list draws the graph afresh. */
  elements: ElementDefinition[];
  styles: () => StylesheetJson;
  /** Gets the ID of a node or edge, or none for the background. */
  onPick: (id?: string) => void;
  /** The IDs of the nodes to show and to keep in view; the others fade. None shows all. */
  focus?: string[];
  selected?: string;
}

const margin = 28;
const closestFit = 1.15;

function fit(graph: Core) {
  const lit = graph.nodes().not(".ground").not(".faded");
  const shown = lit.nonempty() && graph.elements(".faded").nonempty() ? lit : graph.elements();
  graph.resize().fit(shown, margin);
  if (graph.zoom() > closestFit) graph.zoom(closestFit);
  graph.center(shown);
}

function zoom(graph: Core, factor: number) {
  graph.zoom({
    level: graph.zoom() * factor,
    renderedPosition: { x: graph.width() / 2, y: graph.height() / 2 },
  });
}

function commonStyles(): StylesheetJson {
  const text = { "font-family": getComputedStyle(document.body).fontFamily, color: colour("ink") };
  return [
    { selector: "node, edge", style: { ...text, "overlay-opacity": 0 } },
    { selector: "node", style: { label: "data(label)" } },
    { selector: ".faded", style: { opacity: 0.16 } },
  ];
}

/** A canvas is for eyes and pointers, so each page also lists what its graph shows. */
export function Graph({ label, elements, styles, onPick, focus, selected = "" }: Props) {
  const container = useRef<HTMLDivElement>(null);
  const [graph, setGraph] = useState<Core>();
  const pick = useRef(onPick);
  pick.current = onPick;
  const theme = useTheme();

  useLayoutEffect(() => {
    const box = container.current;
    if (!box) return;
    const made = cytoscape({
      container: box,
      minZoom: 0.05,
      maxZoom: 3,
      autoungrabify: true,
      autounselectify: true,
    });
    made.on("tap", ({ target }: { target: Core | cytoscape.Singular }) =>
      pick.current("isNode" in target ? target.id() : undefined),
    );
    made.on("mouseover mouseout", "node, edge", (event) =>
      box.classList.toggle("pointing", event.type === "mouseover"),
    );
    const observer = new ResizeObserver(() => fit(made));
    observer.observe(box);
    setGraph(made);
    return () => {
      observer.disconnect();
      made.destroy();
    };
  }, []);

  useEffect(() => {
    graph?.style([...commonStyles(), ...styles()]);
  }, [graph, theme]);

  useEffect(() => {
    graph?.elements().remove();
    graph?.add(structuredClone(elements));
  }, [graph, elements]);

  useEffect(() => {
    if (!graph) return;
    const lit = new Set(focus);
    const dark = graph
      .nodes()
      .not(".ground")
      .filter((node) => focus !== undefined && !lit.has(node.id()));
    graph.elements().removeClass("faded");
    dark.union(dark.connectedEdges()).addClass("faded");
    fit(graph);
  }, [graph, elements, focus?.join()]);

  useEffect(() => {
    if (!graph) return;
    const chosen = graph.getElementById(selected);
    graph.elements().removeClass("chosen");
    chosen.union(chosen.connectedEdges()).addClass("chosen");
    if (chosen.nonempty() && graph.zoom() < 0.6) graph.zoom(0.8).center(chosen);
  }, [graph, elements, selected]);

  return (
    <div class="graph">
      <div ref={container} role="img" aria-label={label} />
      {graph && (
        <div class="graph-tools">
          <IconButton name="plus" label="Zoom in" onClick={() => zoom(graph, 1.4)} />
          <IconButton name="minus" label="Zoom out" onClick={() => zoom(graph, 1 / 1.4)} />
          <IconButton name="fit" label="Fit to view" onClick={() => fit(graph)} />
        </div>
      )}
    </div>
  );
}
