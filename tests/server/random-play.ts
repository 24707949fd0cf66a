import type { Random } from "../../bench/scenes/random";
import type { Link } from "../../src/client/link";
import { TERRAIN_KINDS, WALL_KINDS } from "../../src/map/scene";
import type { Space } from "../../src/map/units";
import type { Command } from "../../src/table/commands/schema";
import { terrainId } from "../../src/table/records/layout";
import { ONLY } from "../../src/table/records/play";

const TEXTS = ["hello", "<img src=x onerror=alert(1)>", "nul \0 and \u{1f409}", "'); DROP TABLE log; --", "/w gm psst"];
const EMPTY = { walls: [], terrain: [], lights: [], notes: [], tokens: [] };

/** One person acting at random on what their own link holds. Much of it is refused, as in real play. */
export class RandomPlayer {
  private readonly sent: string[] = [];
  private made = 0;

  constructor(
    private readonly link: Link,
    private readonly random: Random,
  ) {}

  /** Sends a command, or edits the layout or the sketch. */
  act(): void {
    const gm = this.link.records.get("you", ONLY)?.role === "gm";
    const kind = this.random(10);
    if (kind === 0) this.draw();
    else if (kind < 4 && gm) this.build();
    else this.sent.push(this.link.send(this.pick([...this.anyones(), ...(gm ? this.gms() : [])])).id);
  }

  private get scene(): string {
    return this.link.records.get("you", ONLY)?.scene ?? "none";
  }

  private pick<Item>(items: readonly Item[]): Item {
    return items[this.random(items.length)];
  }

  private any(ids: Iterable<string>): string {
    return this.pick([...ids]) ?? "none";
  }

  private space(): Space {
    return [this.random(16), this.random(8)];
  }

  private newId(): string {
    return `${this.link.records.get("you", ONLY)?.id}-${this.random(2) ? ++this.made : this.random(this.made + 1)}`;
  }

  private anyones(): Command[] {
    const { records } = this.link;
    const you = records.get("you", ONLY);
    const tokens = [...records.on("tokens", this.scene).values()];
    const own = this.pick(tokens.filter(({ seat }) => you?.role === "gm" || seat === you?.id));
    const [token, from] = [own?.id ?? "none", own?.at ?? this.space()];
    const [dx, dy] = [this.random(3) - 1, this.random(3) - 1];
    const path = Array.from(
      { length: 1 + this.random(4) },
      (_, i): Space => [from[0] + dx * (i + 1), from[1] + dy * (i + 1)],
    );
    const doors = [...records.on("walls", this.scene)].filter(([, { kind }]) => kind === "door").map(([id]) => id);
    const move: Command = { type: "move", token, from, path };
    return [
      ...[move, move, move],
      { type: "act", token, action: "magic", choices: {}, target: this.any(tokens.map(({ id }) => id)) },
      { type: "chat", text: this.pick(TEXTS) },
      { type: "set-door", door: this.any(doors), open: this.random(2) === 0 },
      { type: "next-turn", scene: this.scene },
      { type: "undo", command: this.any(this.sent.slice(-3)) },
    ];
  }

  private gms(): Command[] {
    const { records } = this.link;
    const { scene } = this;
    const token = this.any(records.all("tokens").keys());
    const elsewhere = this.any(records.all("scenes").keys());
    const grid = {
      kind: this.pick(["square", "hex-pointy", "hex-flat"] as const),
      columns: 16,
      rows: 8,
      feet: 5,
    } as const;
    return [
      {
        type: "add-tokens",
        scene,
        tokens: [{ at: this.space(), hidden: this.random(2) === 0, profile: { name: "Imp" } }],
      },
      { type: "place-tokens", places: [{ token, at: this.space() }] },
      { type: "edit-characters", characters: [token], patch: { torch: this.random(5) }, hidden: this.random(3) === 0 },
      { type: "remove-tokens", tokens: [token] },
      { type: records.get("encounters", scene) ? "end-encounter" : "start-encounter", scene },
      {
        type: "paint-fog",
        scene,
        reveal: this.random(2) === 0,
        shape: { kind: "rectangle", from: this.space(), to: this.space() },
      },
      { type: "reset-fog", scene, to: "sight" },
      {
        type: "add-scene",
        plan: { ...EMPTY, name: "Cave", grid, lighting: this.pick(["lit", "dark"] as const), fog: "sight" },
      },
      { type: "send-to-scene", scene: elsewhere, characters: this.random(2) ? [token] : undefined },
      { type: "delete-scene", scene: elsewhere === scene ? "none" : elsewhere },
      { type: "configure", options: { showNumbers: this.random(2) === 0 } },
      { type: "rewind", scene, line: Number(this.pick([...records.all("log").keys()].slice(-10)) ?? 0) },
      { type: "previous-turn", scene },
      { type: "save-to-library", characters: [token] },
    ];
  }

  private build(): void {
    const { scene, link } = this;
    const at = this.space();
    const wall = { scene, from: at, to: [at[0] + this.random(3), at[1] + 1] as const, kind: this.pick(WALL_KINDS) };
    link.editLayout([
      this.pick([
        { collection: "walls", id: this.newId(), after: wall },
        { collection: "walls", id: this.any(link.records.all("walls").keys()), after: undefined },
        { collection: "terrain", id: terrainId(scene, at), after: { scene, at, kind: this.pick(TERRAIN_KINDS) } },
        { collection: "lights", id: this.newId(), after: { scene, at, radius: 3 } },
        { collection: "notes", id: this.newId(), after: { scene, at, page: this.newId() } },
      ] as const),
    ]);
  }

  private draw(): void {
    const { scene, link } = this;
    const seat = link.records.get("you", ONLY)?.id ?? "none";
    const pen = {
      scene,
      seat,
      kind: "pen" as const,
      points: [this.space(), this.space()],
      color: "#336699",
      width: 0.1,
    };
    link.openSketch(scene);
    link.editSketch([{ collection: "drawings", id: this.newId(), after: this.random(4) ? pen : undefined }]);
  }
}
