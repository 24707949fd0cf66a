import { expect, test } from "vitest";
import { MOST_ELEMENTS, treeOf } from "./page-tree";

const shapeOf = (node) => node.value ?? [node.properties?.href ?? node.tagName, ...node.children.map(shapeOf)];

test("HTML stays text, and dice and titles become links", () => {
  expect(treeOf("<b onclick=x>2d6</b> &amp; [[The mill]]").children.map(shapeOf)).toEqual([
    ["p", "<b onclick=x>", ["roll:2d6", "2d6"], "</b>", " & ", ["page:The%20mill", "The mill"]],
  ]);
});

test("a page of too many elements gets no tree", () => {
  expect(treeOf("a\n\n".repeat(MOST_ELEMENTS))).toBeUndefined();
});
