import { isObject } from "../../collections";
import type { Json, Sheet } from "../fields";
import type { Game, ReadyMade } from "../game";
import type { Model, Shape } from "./model";
import type { GameData } from "./schema";

/** YAML reads `damage: 3` as a number, where the field holds text. */
function asWritten(model: Model, shape: Shape, record: Json): Json {
  if (!isObject(record)) return record;
  const entries = Object.entries(record).map(([key, value]): [string, Json] => {
    const rows = model.lists.get(key);
    if (rows && Array.isArray(value)) return [key, value.map((row) => asWritten(model, rows, row))];
    const holdsText = typeof shape.inputs.find((input) => input.key === key)?.field.initial === "string";
    return [key, holdsText && typeof value === "number" ? String(value) : value];
  });
  return Object.fromEntries(entries);
}

export function readyMadeOf(model: Model, data: GameData, parseSheet: Game["parseSheet"]): ReadyMade[] {
  const ids = new Set<string>();
  return (["heroes", "monsters"] as const).flatMap((part) =>
    Object.entries(data[part] ?? {}).flatMap(([name, { sheet = {}, icon = "person", ...rest }]) => {
      const id = name.toLowerCase().replaceAll(" ", "-");
      if (ids.has(id)) model.file.fault([part, name], `Two are called "${name}".`);
      ids.add(id);
      const written = asWritten(model, model.sheet, sheet) as Sheet;
      const parsed = parseSheet(written);
      if (parsed.ok) return { ...rest, id, name, icon, hero: part === "heroes", sheet: parsed.sheet };
      const faulty = Object.keys(written).find((key) => !parseSheet({ [key]: written[key] }).ok);
      model.file.fault([part, name, "sheet", faulty ?? ""], parsed.message);
      return [];
    }),
  );
}
