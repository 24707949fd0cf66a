import { describe, expect, test } from "vitest";
import { TORCHLIGHT } from "../../../map/scene";
import { farEndOf } from "../../../map/stairs";
import { workshop } from "../workshop.testkit";
import { lightTool } from "./lights";
import { noteTool } from "./notes";
import { stairTool } from "./stairs";

describe("lights", () => {
  test("a light is placed, moved, resized by its rim and deleted, a step each", async () => {
    const { click, drag, press, all, undo } = workshop(lightTool);
    click([2.3, 2.8]);
    expect(all("lights")).toEqual([{ scene: "s", at: [2.5, 2.5], radius: 4, color: TORCHLIGHT }]);
    drag([
      [2.6, 2.5],
      [4.2, 4.2],
    ]);
    drag([
      [4.5, 8.5],
      [6.4, 4.5],
    ]);
    expect(all("lights")).toMatchObject([{ at: [4.5, 4.5], radius: 2 }]);
    press("Delete");
    expect(all("lights")).toEqual([]);
    await undo();
    await undo();
    expect(all("lights")).toMatchObject([{ at: [4.5, 4.5], radius: 4 }]);
  });

  test("a drag on bare ground draws a light out, anywhere on a gridless scene", () => {
    const { drag, all } = workshop(lightTool, { kind: "none" });
    drag([
      [2.3, 2.8],
      [5.3, 2.8],
    ]);
    expect(all("lights")).toMatchObject([{ at: [2.3, 2.8], radius: 3 }]);
  });

  test("a click on a light selects it and adds none", () => {
    const { click, tool, all, records } = workshop(lightTool);
    click([2.5, 2.5]);
    click([8.5, 2.5]);
    click([2.6, 2.6]);
    expect([all("lights").length, records.get("lights", tool.options.getState().selected).at]).toEqual([2, [2.5, 2.5]]);
  });
});

describe("notes", () => {
  test("a click on bare ground pins a new page, and opens it for writing", () => {
    const { click, client, sent } = workshop(noteTool);
    click([2.2, 2.2]);
    expect(sent).toMatchObject([{ type: "add-page", pin: { scene: "s", at: [2.5, 2.5] } }]);
    expect(client.ui.getState().page).toEqual({ id: sent[0].page, editing: true });
  });

  test("a note is read by pointing, moved by a drag, and opened by a click", () => {
    const { hover, drag, click, marks, client, records, all } = workshop(noteTool);
    records.set("pageTexts", "p", { text: "The third step is a **trap**." });
    records.set("notes", "n", { scene: "s", at: [2.5, 2.5], page: "p" });
    hover([2.6, 2.5]);
    expect(marks()).toMatchObject([{ kind: "label", text: "The third step is a trap." }]);
    drag([
      [2.5, 2.5],
      [6.2, 6.2],
    ]);
    expect(all("notes")).toMatchObject([{ at: [6.5, 6.5] }]);
    click([6.5, 6.5]);
    expect(client.ui.getState().page).toEqual({ id: "p", editing: false });
  });
});

describe("stairs", () => {
  test("are made by two clicks, moved by a drag, and removed whole", () => {
    const { click, drag, press, undo, all, records } = workshop(stairTool);
    const ways = () =>
      [...records.all("stairs")].map(([id, { at }]) => `${at} ${farEndOf(records.all("stairs"), id)?.at}`);
    click([1.2, 1.7]);
    click([6.5, 3.5]);
    drag([
      [6.5, 3.5],
      [8.5, 3.5],
    ]);
    expect(ways()).toEqual(["1,1 8,3", "8,3 1,1"]);
    press("Delete");
    expect(all("stairs")).toEqual([]);
    return undo().then(() => expect(ways().sort()).toEqual(["1,1 8,3", "8,3 1,1"]));
  });
});
