import type { Nodes, Root } from "hast";
import remarkGfm from "remark-gfm";
import remarkParse from "remark-parse";
import remarkRehype from "remark-rehype";
import { unified } from "unified";
import { liveText } from "./live-text";

/** Far more than the longest page of prose has. Past it, drawing the page would hold up the reader's tab. */
export const MOST_ELEMENTS = 10_000;

const markdown = unified()
  .use(remarkParse)
  .use(remarkGfm)
  .use(liveText)
  .use(remarkRehype, { handlers: { html: (_, { value }) => ({ type: "text", value }) } })
  .freeze();

function elementsIn(node: Nodes): number {
  return "children" in node ? node.children.reduce((sum, child) => sum + elementsIn(child), 1) : 0;
}

/** A page's Markdown as a tree of elements, with its HTML as text. Nothing, if it has too many. */
export function treeOf(text: string): Root | undefined {
  const tree = markdown.runSync(markdown.parse(text));
  return elementsIn(tree) > MOST_ELEMENTS ? undefined : tree;
}
