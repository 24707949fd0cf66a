import type { Sheet } from "../../rules/fields";
import type { Profile } from "../../table/records/play";
import { iconFor } from "./icon";
import { type Attack, DAMAGE_TYPES, type SaveEffect, SIZES, type Stats, type Usage } from "./stats";

/** The game whose sheet a stat block fills. */
export const STAT_BLOCK_GAME = "d20";

const FEET_IN_A_SPACE = 5;

/** Without the keys that have no value, so that the game gives them its own. */
function given(record: object): Sheet {
  return Object.fromEntries(Object.entries(record).filter(([, value]) => value !== undefined));
}

function usageOf({ takes, costs, recharge, uses, per = "long" }: Usage): object {
  return { takes, costs, recharge, uses, limit: recharge ? "recharge" : uses && per };
}

function attackRow(attack: Attack): Sheet {
  const { name, toHit, range, longRange, magical, extra, extraType, condition, rounds, save, dc } = attack;
  // Typed by hand, the damage may go on in words: "2d6 + 3 slashing".
  const [dice = attack.damage] = /^\s*\d*d?\d+(?:\s*[+-]\s*\d*d?\d+)*(?=\s+[a-z(]|\s*$)/i.exec(attack.damage) ?? [];
  const rest = attack.damage.slice(dice.length).toLowerCase();
  return given({
    ...{
      name,
      bonus: toHit,
      damage: dice.replace(/\s/g, ""),
      magical,
      extra,
      extra_type: extraType,
      per_action: attack.perAction,
    },
    type: attack.type ?? rest.split(/\W+/).find((word) => DAMAGE_TYPES.includes(word)),
    ...{ reach: attack.reach ?? (range ? 0 : FEET_IN_A_SPACE), range, long_range: longRange },
    ...{ condition, rounds, save, dc, ...usageOf(attack) },
  });
}

function powerRow(effect: SaveEffect): Sheet {
  const { name, save, dc, damage, type, onSave = "none", shape, feet, range, condition, rounds } = effect;
  return given({
    name,
    save,
    dc,
    damage,
    type,
    on_save: onSave,
    shape,
    feet,
    range,
    condition,
    rounds,
    ...usageOf(effect),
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
    powers: stats.effects?.map(powerRow),
    cures: stats.cures?.map(({ name, healing, ...usage }) => given({ name, healing, ...usageOf(usage) })),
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
