// Writes a monster of 5e-database's JSON as the block that it came from, so that one reader serves both.
import { isObject } from "../../collections";
import { type Block, type Entry, entriesIn, type Section } from "./blocks";
import { plainLines } from "./plain-lines";
import { DAMAGE_TYPES } from "./stats";

type Json = Record<string, unknown>;

const LISTS: Readonly<Record<string, Section>> = {
  special_abilities: "trait",
  actions: "action",
  bonus_actions: "bonus",
  reactions: "reaction",
  legendary_actions: "legendary",
};
const PLAIN_ROLL = /^(?:[1-9]\d?d[1-9]\d{0,2}(?:[+-]\d{1,3})?|\d{1,3})$/;
const SCORES = ["strength", "dexterity", "constitution", "intelligence", "wisdom", "charisma"];

export function isDatabaseMonster(json: unknown): json is Json {
  return isObject(json) && "hit_points" in json && "armor_class" in json;
}

const itemsOf = (value: unknown): unknown[] => (Array.isArray(value) ? value : [value ?? []].flat());
const recordOf = (value: unknown): Json => (isObject(value) ? value : {});

/** A number or words, or a reference that names them. */
function textOf(value: unknown): string {
  const inner = isObject(value) ? (value.name ?? value.value) : value;
  return typeof inner === "string" || typeof inner === "number" ? String(inner).trim() : "";
}

function withSign(value: unknown): string {
  return textOf(value).replace(/^(?=\d)/, "+");
}

function limitOf(usage: unknown): string {
  const { type, times, min_value, rest_types } = recordOf(usage);
  if (type === "per day") return ` (${textOf(times)}/Day)`;
  if (type === "recharge on roll") return ` (Recharge ${textOf(min_value)}${textOf(min_value) === "6" ? "" : "-6"})`;
  return type === "recharge after rest"
    ? ` (Recharges after a ${itemsOf(rest_types).map(textOf).join(" or ")} rest)`
    : "";
}

/** Of a choice of damage, the first counts. Beside a DC, a bonus to hit is only a placeholder. */
function statedIn({ attack_bonus: toHit, damage, dc }: Json): Entry["stated"] {
  const first = recordOf(itemsOf(damage)[0]);
  const { damage_dice, damage_type } = first.from ? recordOf(itemsOf(recordOf(first.from).options)[0]) : first;
  const dice = textOf(damage_dice).replace(/\s/g, "");
  if (typeof toHit !== "number" || (dc && toHit === 0) || !PLAIN_ROLL.test(dice)) return undefined;
  return { toHit, damage: dice, type: DAMAGE_TYPES.find((type) => type === textOf(damage_type).toLowerCase()) };
}

function entriesOf(monster: Json): Entry[] {
  return Object.entries(LISTS).flatMap(([key, section]) =>
    itemsOf(monster[key])
      .filter(isObject)
      .flatMap((item) => {
        const name = (textOf(item.name) || "Action") + limitOf(item.usage);
        const [first, ...inner] = entriesIn(section, name, plainLines(textOf(item.desc)));
        return [{ ...first, stated: section === "action" ? statedIn(item) : undefined }, ...inner];
      }),
  );
}

function headOf(monster: Json): string {
  const [armor, ...otherArmor] = itemsOf(monster.armor_class)
    .map((each) => recordOf(each).value ?? each)
    .map(textOf);
  const { walk = isObject(monster.speed) ? 0 : monster.speed, hover: _hover, ...ways } = recordOf(monster.speed);
  const pairs = (record: Json): string[] =>
    Object.entries(record).map(([key, value]) => `${key.replace("_", " ")} ${textOf(value)}`);
  const proficient = (kind: string): string =>
    itemsOf(monster.proficiencies)
      .map(recordOf)
      .filter(({ proficiency }) => textOf(proficiency).startsWith(kind))
      .map(({ proficiency, value }) => `${textOf(proficiency).split(": ")[1]} ${withSign(value)}`)
      .join(", ");
  const listed = (...keys: string[]): string =>
    keys
      .flatMap((key) => itemsOf(monster[key]))
      .map(textOf)
      .join("; ");
  const fields = {
    AC: [armor, ...otherArmor].join(" or "),
    HP: textOf(monster.hit_points),
    Speed: [textOf(walk), ...pairs(ways)].join(", "),
    ...Object.fromEntries(SCORES.map((score) => [score.slice(0, 3).toUpperCase(), textOf(monster[score])])),
    "Saving Throws": proficient("Saving Throw"),
    Skills: proficient("Skill"),
    Vulnerabilities: listed("damage_vulnerabilities"),
    Resistances: listed("damage_resistances"),
    Immunities: listed("damage_immunities", "condition_immunities"),
    Senses: textOf(monster.senses) || pairs(recordOf(monster.senses)).join(", "),
    Languages: textOf(monster.languages),
    CR: textOf(monster.challenge_rating),
  };
  return Object.entries(fields)
    .flatMap(([label, text]) => (text ? `${label} ${text}` : []))
    .join(" ");
}

export function blockOfJson(monster: Json): Block {
  const { name, size, type, alignment } = monster;
  return {
    name: textOf(name).replace(/\s+/g, " ").slice(0, 80) || undefined,
    kind: [`${textOf(size)} ${textOf(type)}`.trim(), textOf(alignment)].filter(Boolean).join(", ").slice(0, 200),
    head: headOf(monster),
    entries: entriesOf(monster),
  };
}
