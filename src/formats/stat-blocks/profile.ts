import type { Sheet } from "../../rules/fields";
import type { Profile } from "../../table/records/play";
import { iconFor } from "./icon";
import { type Attack, DAMAGE_TYPES, SIZES, type Stats, type Usage } from "./stats";

/** The game whose sheet a stat block fills. */
export const STAT_BLOCK_GAME = "d20";

const FEET_IN_A_SPACE = 5;

/** Without the keys that have no value, so that the game gives them its own. */
function given(record: object): Sheet {
  return Object.fromEntries(Object.entries(record).filter(([, value]) => value !== undefined));
}

/** A row of the sheet. Most of its keys are the stats' own. */
function rowOf<Row extends Usage>({ per = "long", ...row }: Row): Sheet {
  return given({ ...row, limit: row.recharge ? "recharge" : row.uses && per });
}

function attackRow({ toHit, damage, type, reach, longRange, extraType, perAction, ...attack }: Attack): Sheet {
  // Typed by hand, the damage may go on in words: "2d6 + 3 slashing".
  const [dice = damage] = /^\s*\d*d?\d+(?:\s*[+-]\s*\d*d?\d+)*(?=\s+[a-z(]|\s*$)/i.exec(damage) ?? [];
  const words = damage.slice(dice.length).toLowerCase().split(/\W+/);
  return rowOf({
    ...attack,
    bonus: toHit,
    damage: dice.replace(/\s/g, ""),
    type: type ?? words.find((word) => DAMAGE_TYPES.includes(word)),
    reach: reach ?? (attack.range ? 0 : FEET_IN_A_SPACE),
    long_range: longRange,
    extra_type: extraType,
    per_action: perAction,
  });
}

function notesOf(stats: Stats): string {
  const lines = [stats.kind, stats.challenge && `Challenge ${stats.challenge}`];
  return lines.filter(Boolean).join("\n");
}

function sheetOf(stats: Stats): Sheet {
  const { ac, initiative, fly, speed, swim, climb, burrow, senses, traits } = stats;
  return given({
    ...{ max_hp: stats.hp, ac, initiative, attacks_per_action: stats.attacksPerAction, ...stats.abilities },
    ...{ speed, fly, swim, climb, burrow, max_legendary: stats.legendaryActions },
    // A shark must be able to move from the start.
    moving: speed || fly ? undefined : (["swim", "burrow"] as const).find((way) => stats[way]),
    saves: Object.entries(stats.saves ?? {}).map(([ability, bonus]) => ({ ability, bonus })),
    skills: Object.entries(stats.skills ?? {}).map(([name, bonus]) => ({ name, bonus })),
    attacks: stats.attacks.map(attackRow),
    powers: stats.effects?.map(({ onSave = "none", ...effect }) => rowOf({ ...effect, on_save: onSave })),
    cures: stats.cures?.map(rowOf),
    resistances: stats.resistances?.join(", "),
    immunities: stats.immunities?.join(", "),
    vulnerabilities: stats.vulnerabilities?.join(", "),
    ...{ senses, traits, notes: notesOf(stats) },
  });
}

export type MonsterProfile = Pick<Profile, "name" | "look" | "size" | "flying" | "darkvision" | "sheet">;

/** Its sheet is partial: the game's `parseSheet` completes it. */
export function profileOfStats(stats: Stats): MonsterProfile {
  const { name, size = "medium", speed, fly = 0, darkvision = 0 } = stats;
  const icon = iconFor(stats);
  return {
    name,
    look: icon ? { icon } : {},
    size: Math.max(1, SIZES.indexOf(size) - 1),
    flying: fly > 0 && fly >= speed,
    darkvision: Math.min(100, Math.floor(darkvision / FEET_IN_A_SPACE)),
    sheet: sheetOf(stats),
  };
}
