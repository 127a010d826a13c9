import type { Nodes, Parents, Table } from "mdast";
import { fromMarkdown } from "mdast-util-from-markdown";
import { gfmTableFromMarkdown } from "mdast-util-gfm-table";
import { gfmTable } from "micromark-extension-gfm-table";
import { type ComponentChildren, h } from "preact";
import { useMemo } from "preact/hooks";

// The syntax tree becomes elements directly, and no HTML is ever parsed. So a source can give text, structure and
// links to the web, and nothing else. The tree's offsets also let a citation be marked exactly.

/** Indexes into the text: in order, and without overlap. */
export type Marks = [start: number, end: number][];

interface Context {
  text: string;
  marks: Marks;
  depth: number;
}

const deepest = 32;

const plainTags: Partial<Record<Nodes["type"], string>> = {
  paragraph: "p",
  blockquote: "blockquote",
  emphasis: "em",
  strong: "strong",
  listItem: "li",
};

export function marked(text: string, marks: Marks): ComponentChildren[] {
  const pieces: ComponentChildren[] = [];
  let done = 0;
  for (const [start, end] of marks.filter(([start, end]) => start < end)) {
    pieces.push(text.slice(done, start), <mark>{text.slice(start, end)}</mark>);
    done = end;
  }
  return [...pieces, text.slice(done)];
}

function bounds(node: Nodes): [number, number] {
  return [node.position?.start.offset ?? 0, node.position?.end.offset ?? 0];
}

/** A node's value is its source without escapes, fences and indents, so the two are walked together. */
function markedValue(node: Nodes, value: string, { text, marks }: Context): ComponentChildren {
  const [start, end] = bounds(node);
  const hasFence = node.type === "code" && /[`~]/.test(text.charAt(start));
  let inText = hasFence ? text.indexOf("\n", start) + 1 : start;
  let inValue = 0;
  const advanceTo = (index: number) => {
    if (index >= end) return value.length;
    for (; inText < index; inText++) if (text[inText] === value[inValue]) inValue++;
    return inValue;
  };
  const within = marks.filter(([from, to]) => from < end && to > start);
  return marked(
    value,
    within.map(([from, to]) => [advanceTo(from), advanceTo(to)]),
  );
}

function childrenOf(node: Parents, context: Context): ComponentChildren[] {
  return node.children.map((child) => element(child, { ...context, depth: context.depth + 1 }));
}

function table(node: Table, context: Context) {
  const rows = node.children.map((row, at) =>
    h("tr", null, ...row.children.map((cell) => h(at ? "td" : "th", null, childrenOf(cell, context)))),
  );
  return (
    <div class="scrolls">
      <table>
        <tbody>{rows}</tbody>
      </table>
    </div>
  );
}

function element(node: Nodes, context: Context): ComponentChildren {
  const asWritten = () => markedValue(node, context.text.slice(...bounds(node)), context);
  if (context.depth > deepest) return asWritten();
  switch (node.type) {
    case "root":
      return childrenOf(node, context);
    case "text":
      return markedValue(node, node.value, context);
    case "inlineCode":
      return <code>{markedValue(node, node.value, context)}</code>;
    case "code":
      return <pre>{markedValue(node, node.value, context)}</pre>;
    case "heading":
      return h(`h${Math.max(node.depth, 2)}`, null, childrenOf(node, context));
    case "list":
      return h(node.ordered ? "ol" : "ul", { start: node.start }, childrenOf(node, context));
    case "table":
      return table(node, context);
    case "break":
      return <br />;
    case "thematicBreak":
      return <hr />;
    case "image":
      return <span class="tag">Image{node.alt && `: ${node.alt}`}</span>;
    case "link":
      return /^(https?:\/\/|mailto:)/i.test(node.url) ? (
        <a href={node.url} title={node.url} target="_blank" rel="noopener noreferrer">
          {childrenOf(node, context)}
        </a>
      ) : (
        childrenOf(node, context)
      );
    default: {
      const tag = plainTags[node.type];
      return tag && "children" in node ? h(tag, null, childrenOf(node, context)) : asWritten();
    }
  }
}

/** The parser's time grows with the square of a line's nesting, and of the delimiters in a paragraph. */
function isTangled(text: string): boolean {
  const nests = /^(?:[ \t]*(?:>|[-+*][ \t]|\d+[.)][ \t])){24}/m.test(text);
  return nests || text.split(/\n\n|\n- /).some((paragraph) => paragraph.split(/[*_[\]]/).length > 2000);
}

function parse(text: string): Nodes {
  // Tags are plain text, so that the Markdown after them is still read.
  const noHtml = { disable: { null: ["htmlFlow", "htmlText"] } };
  return fromMarkdown(text, { extensions: [gfmTable(), noHtml], mdastExtensions: [gfmTableFromMarkdown()] });
}

export function Markdown({ text, marks }: { text: string; marks: Marks }) {
  const tree = useMemo(() => (isTangled(text) ? undefined : parse(text)), [text]);
  return (
    <div class="markdown" dir="auto">
      {tree ? element(tree, { text, marks, depth: 0 }) : <p class="as-written">{marked(text, marks)}</p>}
    </div>
  );
}
