import { expect, test } from "vitest";
import { stampAt } from "../../../map/props/prop";
import { workshop } from "../workshop.testkit";
import { layered, setProp } from "./editing";
import { propTool, takeProp } from "./tool";

function withCart(options?) {
  const w = workshop(propTool, options);
  takeProp(w.client, stampAt("cart", [0, 0]));
  w.click([4.3, 3.8]);
  w.tool.cancel();
  return { ...w, cart: () => w.all("props")[0], id: w.tool.options.getState().selected };
}

test("a stamp is put down on whole spaces, moved, turned and resized, each as one step", async () => {
  const w = withCart();
  expect(w.cart()).toEqual({ scene: "s", stamp: "cart", at: [4.5, 4], size: [3, 2], cover: true, blocksWay: true });
  w.drag([
    [4, 4],
    [6.1, 5.2],
  ]);
  expect(w.cart().at).toEqual([6.5, 5]);
  w.drag([
    [8, 6],
    [9.5, 6],
  ]);
  expect(w.cart().size).toEqual([6, 4]);
  w.drag([
    [6.5, 2.5],
    [9, 5.1],
  ]);
  w.press("r");
  expect(w.cart().turn).toBe(135);
  await w.undo();
  expect(w.cart()).toMatchObject({ turn: 90, size: [6, 4] });
});

test("on hexes it sits on a centre", () => {
  const w = withCart({ kind: "hex-pointy" });
  const { grid } = w.client.ground;
  expect(w.cart().at).toEqual(grid.centre(grid.spaceAt([4.3, 3.8])));
});

test("a locked prop stays put, and a click takes the topmost", () => {
  const w = withCart();
  setProp(w.edited, w.id, { ...w.cart(), locked: true });
  w.drag([
    [4, 4],
    [8, 8],
  ]);
  w.press("Delete");
  expect(w.cart().at).toEqual([4.5, 4]);
  setProp(w.edited, w.id, { ...w.cart(), locked: false });
  const pick = () => {
    w.click([4.5, 4]);
    return w.tool.options.getState().selected;
  };
  setProp(w.edited, "rug", stampAt("rug", [4.5, 4]));
  expect(pick()).toBe(w.id);
  setProp(w.edited, w.id, layered(w.edited, w.cart(), -1));
  expect(pick()).toBe("rug");
});
