import { readFileSync } from "node:fs";
import { HostApi, TableApi } from "../../src/client/api";
import { answerTo } from "../../src/client/connection/http";
import type { Link } from "../../src/client/link";
import { stampAt } from "../../src/map/props/prop";
import type { Point, Space } from "../../src/map/units";
import { isRefusal } from "../../src/refusal";
import { newId } from "../../src/sync/new-id";
import type { Bundle } from "../../src/table/bundles/bundle";
import type { Command } from "../../src/table/commands/schema";
import { type LayoutRecords, terrainId } from "../../src/table/records/layout";
import { ONLY } from "../../src/table/records/play";
import type { Write } from "../../src/table/records/records";
import type { ScenePlan } from "../../src/table/records/scene-plan";
import type { TestServer } from "../../tests/journeys/harness/server";
import { accepted, linkTo, settled, stateOf } from "../../tests/server/people";
import { BrowserSocket } from "./browser-socket";
import type { SeatedTable } from "./seated-table";

const GAME_FILE = readFileSync(new URL("../../games/d20.yaml", import.meta.url), "utf8").replace(
  /^id: .*/m,
  "id: ours",
);

/** Whether an operation touches a few things, changes what all the party sees, or has the whole scene to go through. */
export type Job = "few" | "party" | "scene";

/** Does the work, and notes how long it took. */
export type Stopwatch = <Result>(name: string, job: Job, work: () => Promise<Result>) => Promise<Result>;

/** What people do at a table, through the link that their pages use. Each round leaves the table fit for the next. */
export class Operations {
  private readonly gm: Link;
  private readonly player: Link;
  private readonly hero: string;
  private readonly scene: string;

  constructor(
    private readonly server: TestServer,
    private readonly table: SeatedTable,
    private readonly plan: ScenePlan,
    private readonly time: Stopwatch,
  ) {
    [this.gm, this.player] = table.links;
    [this.hero] = table.heroes;
    this.scene = table.scene;
  }

  /** `path` leads from where the first hero stands. */
  async round(path: readonly Space[]): Promise<void> {
    await this.talk();
    await this.play(path);
    await this.fight();
    await this.build();
    await this.fog();
  }

  /** These are slow enough to be timed once. */
  async wholeScenes(): Promise<void> {
    const { gm, scene, plan, time } = this;
    const grid = { ...plan.grid, columns: plan.grid.columns + 1 };
    await this.command("change the grid", "scene", gm, { type: "regrid-scene", scene, grid });
    await this.command("load a game file", "scene", gm, { type: "configure", gameFile: GAME_FILE });
    await time("join", "scene", async () => {
      const link = linkTo(this.table.seats[0], BrowserSocket);
      await settled(link).finally(() => link.close());
    });
    const {
      ids: [next],
    } = await this.command("add a scene", "scene", gm, { type: "add-scene", plan });
    await this.command("send the party", "scene", gm, { type: "send-to-scene", scene: next, at: this.spot });
    await time("copy a scene", "scene", async () => {
      const body = JSON.stringify({ from: "scenes", id: scene });
      const asked = gm.request("/bundles", { method: "POST", headers: { "content-type": "application/json" }, body });
      await accepted(gm, { type: "add-bundle", bundle: await answerTo<Bundle>(asked) });
    });
    await this.command("delete a scene", "scene", gm, { type: "delete-scene", scene });
    const file = await time("export", "scene", () => TableApi.of(gm).exportFile());
    await time("import", "scene", () => new HostApi(this.server.origin, this.server.hostKey).createTable({}, file));
  }

  private get spot(): Space {
    return this.plan.tokens[0].at;
  }

  private near(across: number, down: number): Point {
    return [this.spot[0] + across, this.spot[1] + down];
  }

  private async talk(): Promise<void> {
    const { gm, player, scene, time } = this;
    await this.command("chat", "few", player, { type: "chat", text: "We go in." });
    await this.command("roll dice", "few", player, { type: "chat", text: "/r 4d6+2" });
    await time("search the log", "few", () => answerTo(player.request("/log?search=go")));
    const seat = player.records.get("you", ONLY)?.id ?? "";
    const after = { scene, seat, kind: "pen" as const, points: [this.spot], color: "#336699", width: 0.1 };
    player.openSketch(scene);
    await time("draw", "few", () => saved(player, player.editSketch([{ collection: "drawings", id: newId(), after }])));
    const page = newId();
    await this.command("pin a page", "few", gm, { type: "add-page", page, pin: { scene, at: this.spot } });
    await time("write in a page", "few", async () => {
      gm.openPage(page);
      await stateOf(gm, ({ pageText }) => pageText !== undefined);
      gm.state.getState().pageText?.insert(0, "The well is dry.");
      await settled(gm);
    });
    gm.openPage(undefined);
    await this.command("show a page", "few", gm, { type: "show-page", page, to: "all" });
  }

  private async play(path: readonly Space[]): Promise<void> {
    const { gm, player, hero, scene, spot } = this;
    await this.command("walk", "few", player, { type: "move", token: hero, from: spot, path: [...path] });
    const placing = await this.command("place a token", "few", gm, {
      type: "place-tokens",
      places: [{ token: hero, at: spot }],
    });
    const undoing = await this.command("undo", "few", gm, { type: "undo", command: placing.id });
    await this.command("redo", "few", gm, { type: "undo", command: undoing.id });
    const [door] = [...gm.records.on("walls", scene)].find(([, { kind }]) => kind === "door") ?? [""];
    for (const open of [false, true]) await this.command("a door", "few", gm, { type: "set-door", door, open });
    const characters = [hero];
    for (const torch of [6, 0]) {
      await this.command("a torch", "few", player, { type: "edit-characters", characters, patch: { torch } });
    }
    const template = { scene, shape: "cone", feet: 30, origin: spot, aim: this.near(4, 4) } as const;
    await this.command("add a template", "few", player, { type: "add-template", template });
    for (const paused of [true, false]) await this.command("pause", "few", gm, { type: "configure", paused });
  }

  private async fight(): Promise<void> {
    const { gm, hero, scene, spot } = this;
    const imps = Array.from({ length: 4 }, () => ({ at: spot, profile: { name: "Imp" } }));
    const { ids } = await this.command("add tokens", "few", gm, { type: "add-tokens", scene, tokens: imps });
    const tokens = [...this.table.heroes, ...ids];
    await this.command("start an encounter", "few", gm, { type: "start-encounter", scene, tokens });
    const line = Math.max(...Array.from(gm.records.all("log").values(), ({ order }) => order));
    const attack = { type: "act", token: hero, action: "magic", choices: {}, target: ids[0] } as const;
    await this.command("attack", "few", gm, attack);
    await this.command("harm", "few", gm, { type: "change-health", characters: ids, kind: "harm", amount: "1" });
    const condition = { name: "Slowed", rounds: 2 };
    await this.command("a condition", "few", gm, { type: "add-condition", characters: ids, condition });
    await this.command("next turn", "few", gm, { type: "next-turn", scene });
    const places = [{ token: ids[1], at: this.near(0, 3) }];
    await this.command("place a monster in a fight", "few", gm, { type: "place-tokens", places });
    await this.command("rewind", "few", gm, { type: "rewind", scene, line });
    await this.command("end an encounter", "few", gm, { type: "end-encounter", scene });
    await this.command("save a monster", "few", gm, { type: "save-to-library", characters: [ids[0]] });
    await this.command("remove tokens", "few", gm, { type: "remove-tokens", tokens: ids });

    const everyone = [...gm.records.on("tokens", scene).keys()];
    await this.command("an encounter of all", "scene", gm, { type: "start-encounter", scene, tokens: everyone });
    await this.command("its next turn", "scene", gm, { type: "next-turn", scene });
    const back = [{ token: hero, at: this.near(0, 3) }];
    await this.command("a step in it", "scene", gm, { type: "place-tokens", places: back });
    await accepted(gm, { type: "end-encounter", scene });
    await accepted(gm, { type: "place-tokens", places: [{ token: hero, at: spot }] });
  }

  private async build(): Promise<void> {
    const { gm, scene, time } = this;
    const at = this.near(2, 1);
    const edits: Write<LayoutRecords>[] = [
      { collection: "walls", id: newId(), after: { scene, from: at, to: this.near(2, 4), kind: "wall" } },
      { collection: "terrain", id: terrainId(scene, at), after: { scene, at, kind: "darkness" } },
      { collection: "lights", id: newId(), after: { scene, at, radius: 8 } },
      { collection: "props", id: newId(), after: { scene, ...stampAt("pillar", at) } },
      { collection: "zones", id: newId(), after: { scene, name: "Pit", spaces: [at], check: "", choices: {} } },
    ];
    for (const edit of edits) {
      for (const write of [edit, { ...edit, after: undefined }]) {
        await time(`edit ${edit.collection}`, "party", () => saved(gm, gm.editLayout([write])));
      }
    }
  }

  private async fog(): Promise<void> {
    const { gm, scene } = this;
    const stroke = { kind: "brush", points: [this.near(-9, -9), this.near(-4, -8)] as Point[], radius: 2 } as const;
    const room = { kind: "room", at: this.near(0.5, 0.5) } as const;
    for (const reveal of [true, false]) {
      await this.command("brush fog", "few", gm, { type: "paint-fog", scene, reveal, shape: stroke });
    }
    await this.command("reveal a room", "scene", gm, { type: "paint-fog", scene, reveal: true, shape: room });
    await this.command("reveal all", "scene", gm, { type: "reset-fog", scene, to: "uncovered" });
    await this.command("reset the fog", "scene", gm, { type: "reset-fog", scene, to: "sight" });
  }

  private command(name: string, job: Job, link: Link, command: Command): Promise<{ id: string; ids: string[] }> {
    return this.time(name, job, async () => {
      const sent = link.send(command);
      const reply = await sent.reply;
      if (!reply.ok) throw new Error(`"${name}" was refused: ${reply.message}`);
      return { id: sent.id, ids: [...(reply.ids ?? [])] };
    });
  }
}

async function saved(link: Link, edit: ReturnType<Link["editLayout"]>): Promise<void> {
  if (isRefusal(edit)) throw new Error(`An edit was refused: ${edit.message}`);
  await settled(link);
}
