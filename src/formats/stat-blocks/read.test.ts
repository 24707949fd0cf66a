import { readFileSync } from "node:fs";
import icons from "@iconify-json/game-icons/icons.json";
import fc from "fast-check";
import { describe, expect, test } from "vitest";
import { compileGame } from "../../rules/file/compile";
import { readGameFile } from "../../rules/file/read";
import { sheetSchema } from "../../table/records/play";
import { mayHoldStatBlocks } from "../file-kind";
import { DRAKE, JSON_MONSTER, OGRE, WERESTOAT } from "./blocks.testkit";
import { ICON_WORDS, iconFor } from "./icon";
import { profileOfStats } from "./profile";
import { NO_STAT_BLOCK, readStatBlocks } from "./read";
import { STAT_BLOCK_LIMITS } from "./stats";

const d20 = compileGame(readGameFile(readFileSync("games/d20.yaml", "utf8")).data).game;

function all(source) {
  const read = readStatBlocks(source);
  if (!read.ok) throw new Error(read.message);
  return read.monsters;
}
const one = (source) => all(source)[0];
const numbers = ({ traits: _traits, ...rest }) => rest;
const withActions = (text) => one(OGRE.replace(/Tree Trunk.*/, text));
const rows = ({ attacks }) => attacks.map(({ name, toHit, damage }) => `${name} ${toHit} ${damage}`);

function expectToFitASheet(stats) {
  const parsed = d20.parseSheet(profileOfStats(stats).sheet);
  expect(parsed.message).toBeUndefined();
  expect(sheetSchema.safeParse(parsed.sheet).success).toBe(true);
}

describe("a fifth-edition block", () => {
  test("in the 2014 layout", () => {
    expect(one(DRAKE)).toMatchObject({
      ...{ name: "Kiln Drake", size: "huge", ac: 17, hp: 136, speed: 30, fly: 60, burrow: 10, initiative: -1 },
      ...{ darkvision: 90, challenge: "8", attacksPerAction: 3, immunities: ["fire", "frightened"] },
      abilities: { str: 22, dex: 9, con: 18, int: 7, wis: 12, cha: 11 },
      saves: { str: 9, con: 7 },
      skills: { perception: 4, sleight_of_hand: -1 },
      resistances: ["cold", "nonmagical bludgeoning", "nonmagical piercing", "nonmagical slashing"],
      attacks: [
        { name: "Bite", toHit: 9, damage: "2d10+6", type: "piercing", reach: 10, extra: "1d6", extraType: "fire" },
        { name: "Claw", damage: "2d6+6", condition: "prone", save: "str", dc: 16 },
      ],
      effects: [
        {
          name: "Kiln Breath",
          save: "dex",
          dc: 15,
          damage: "10d6",
          onSave: "half",
          shape: "cone",
          feet: 30,
          recharge: 5,
        },
        { name: "Soot Breath", shape: "line", feet: 60, condition: "blinded", rounds: 10, recharge: 5 },
        { name: "Stamp", shape: "radius", feet: 10, range: 0, damage: "2d6", onSave: "none", takes: "legendary" },
      ],
    });
    expect(profileOfStats(one(DRAKE))).toMatchObject({
      size: 3,
      flying: true,
      darkvision: 18,
      look: { icon: "dragon-head" },
    });
  });

  test("in the 2024 layout", () => {
    const stats = one(WERESTOAT);
    expect(stats).toMatchObject({
      ...{ name: "Werestoat", ac: 14, hp: 45, speed: 30, fly: undefined, initiative: 5, attacksPerAction: 3 },
      ...{ abilities: { str: 10, dex: 17, con: 11, int: 9, wis: 12, cha: 8 }, immunities: ["poison", "charmed"] },
      attacks: [
        { name: "Nip", toHit: 5, damage: "1d6+3", condition: "grappled" },
        { name: "Dart", reach: 5, range: 20, longRange: 60 },
      ],
      effects: [
        { shape: "radius", feet: 15, range: 30, onSave: "half", condition: "stunned", uses: 2, takes: "bonus" },
      ],
    });
    expect(stats.saves).toEqual({ dex: 5 });
  });

  test("as JSON, alone, in a list or wrapped", () => {
    for (const json of [JSON_MONSTER, [JSON_MONSTER], { results: [JSON_MONSTER] }]) {
      expect(all(JSON.stringify(json, null, 1))).toMatchObject([
        {
          ...{ name: JSON_MONSTER.name, ac: 12, hp: 30, speed: 0, swim: 40, initiative: -2, darkvision: 20 },
          ...{ saves: { str: 4 }, skills: { stealth: 2 }, vulnerabilities: ["fire"], immunities: ["prone"] },
          attacks: [{ name: "Latch", toHit: 4, damage: "1d6+2" }],
          effects: [{ name: "Bile Breath", shape: "cone", condition: "poisoned", recharge: 6 }],
        },
      ]);
    }
    expect(one(`\`\`\`json\n${JSON.stringify(JSON_MONSTER)}\n\`\`\``).hp).toBe(30);
    expect(profileOfStats(one(JSON.stringify(JSON_MONSTER))).sheet).toMatchObject({ moving: "swim", swim: 40 });
    expect(readStatBlocks(`// Mine\n${JSON.stringify(JSON_MONSTER)}`).message).toContain("starts with a comment");
  });

  test("in JSON, an attack's own numbers count, with or without its words", () => {
    const damage = [{ from: { options: [{ damage_dice: "2d4 + 1", damage_type: { name: "Acid" } }] } }];
    const actions = [
      { ...JSON_MONSTER.actions[0], attack_bonus: 5, damage },
      { name: "Spit", attack_bonus: -1, damage },
    ];
    expect(rows(one(JSON.stringify({ ...JSON_MONSTER, actions })))).toEqual(["Latch 5 2d4+1", "Spit -1 2d4+1"]);
  });

  test("a multiattack that spells out its parts holds each attack to its number", () => {
    const limits = (text) => one(text).attacks.map(({ perAction, takes }) => perAction ?? takes);
    const withTail = DRAKE.replace(
      "***Breaths",
      "***Tail.*** Melee Weapon Attack: +9 to hit. Hit: 4 (1d8) fire damage.\n\n***Breaths",
    );
    expect(limits(withTail)).toEqual([1, 2, "action"]);
    expect(limits(withTail.replace("its claws", "its claws or tail"))).toEqual([undefined, undefined, undefined]);
  });

  test("a save of the monster's own is no effect", () => {
    const text =
      "Gulp. If hurt from inside, it must succeed on a DC 12 Constitution saving throw or regurgitate its meals, who fall prone.";
    expect(withActions(text).effects).toEqual([]);
  });

  test("keeps as text what its numbers don't say, and says so", () => {
    const { monsters, remarks } = readStatBlocks(DRAKE);
    expect(monsters[0].traits).toContainEqual({ name: "Armor Class", text: "17 (natural armor), 12 while asleep" });
    expect(monsters[0].traits[0]).toEqual({ name: "Banked Coals", text: expect.stringContaining("for a week") });
    expect(remarks).toEqual([expect.stringMatching(/^Kept as text.*Banked Coals/)]);
    expect(readStatBlocks(OGRE).remarks).toEqual([]);
  });

  const melee = "Melee Weapon Attack: +4 to hit, reach 5 ft., one target. Hit:";
  test.each([
    ["flat damage", `Peck. ${melee} 1 piercing damage.`, ["Peck 4 1"]],
    ["a penalty", `Nudge. ${melee} 1 (1d4 − 1) bludgeoning damage.`, ["Nudge 4 1d4-1"]],
    ["no damage", `Net. ${melee} The target is restrained. The net has AC 10, HP 5.`, ["Net 4 0"]],
    [
      "two hands",
      `Axe. ${melee} 6 (1d8 + 2) slashing damage, or 7 (1d10 + 2) slashing damage if used with two hands.`,
      ["Axe 4 1d8+2", "Axe (two hands) 4 1d10+2"],
    ],
    [
      "a swarm",
      `Stings. ${melee} 10 (4d4) poison damage, or 5 (2d4) poison damage if the swarm has half of its hit points.`,
      ["Stings 4 4d4", "Stings (bloodied) 4 2d4"],
    ],
    [
      "a throw",
      `Pike. ${melee} 9 (2d6 + 2) piercing damage in melee or 5 (1d6 + 2) piercing damage at range.`,
      ["Pike 4 2d6+2", "Pike (thrown) 4 1d6+2"],
    ],
    ["a name that wraps", `Bite (Owl or Hybrid\nForm Only). ${melee} 4 (1d8) piercing damage.`, ["Bite 4 1d8"]],
    [
      "a variant",
      `Bite. ${melee} 4 (1d8) piercing damage.\nVariant: Rabid Ogres\nBite. ${melee} 9 (2d8) piercing damage.`,
      ["Bite 4 1d8"],
    ],
  ])("an attack with %s", (_, text, expected) => {
    const stats = withActions(text);
    expect(rows(stats)).toEqual(expected);
    expectToFitASheet(stats);
  });

  test("poison after a hit is an effect of its own, and healing is a row", () => {
    const stats = withActions(
      `Sting. ${melee} 4 (1d8) piercing damage, and the target must make a DC 11 Constitution saving throw, taking 7 (2d6) poison damage on a failed save, or half as much damage otherwise.\nSalve (3/Day). The target regains 9 (2d8) hit points.`,
    );
    expect(stats.effects).toMatchObject([{ name: "Sting (after a hit)", dc: 11, damage: "2d6", takes: "free" }]);
    expect(stats.cures).toMatchObject([{ name: "Salve", healing: "2d8", uses: 3 }]);
  });

  test.each([
    ["CRLF and a BOM", (text) => `\ufeff${text.replaceAll("\n", "\r\n")}`],
    ["UTF-16", (text) => new Uint8Array(Buffer.from(`\ufeff${text}`, "utf16le"))],
    ["ligatures and hard spaces", (text) => text.replaceAll("fi", "ﬁ").replaceAll("fl", "ﬂ").replaceAll(" ", "\u00a0")],
    ["broken words", (text) => text.replaceAll("piercing damage", "pierc-\ning dam-\nage").replace("-foot", "-\nfoot")],
    ["a page's end", (text) => text.replace(/(?=Hit:)/g, "\n\n212\nBeasts of the Fen 213\nNot for resale.\n")],
    ["a quotation", (text) => text.replace(/^/gm, "> ")],
    [
      "no markup, in a column",
      (text) =>
        text
          .replace(/[*#|]|--+/g, "")
          .replace(/(.{20,40}) (?=\S)/g, (line) => (/^ *\d+ \(/.test(line) ? line : `${line.trim()}\n`)),
    ],
    ["each value under its label", (text) => text.replace(/^\*\*(Armor Class|Hit Points|Speed)\*\* /gm, "$1\n")],
    ["a name in capitals", (text) => text.replace("Kiln Drake", "KILN DRAKE")],
  ])("reads the same with %s", (_, changed) => {
    expect(numbers(one(changed(DRAKE)))).toEqual(numbers(one(DRAKE)));
  });

  test("off a web page, with each score under its name or the lines run together", () => {
    const scores = "STR\n19 (+4)\nDEX\n8 (-1)\nCON\n16 (+3)\nINT\n6 (-2)\nWIS\n7 (-2)\nCHA\n7 (-2)";
    expect(one(OGRE.replace(/STR.*\n.*/, scores))).toEqual(one(OGRE));
    expect(one(OGRE.replaceAll("\n", " "))).toEqual(one(OGRE));
    expect(one(OGRE.replace(/^.*$/gm, "<p>$&</p>").replaceAll("\n", ""))).toEqual(one(OGRE));
  });

  test("a book is read past its prose, and a faulty block is named", () => {
    const prose = "\n## Lore\n\nMost keep to the hills. A door there has AC 15 and 18 hit points.\n\n";
    const book = [
      DRAKE,
      WERESTOAT,
      OGRE.replace("Ogre", "Titan").replace("Class 11", "Class 110"),
      OGRE,
      "Imp: AC 13, HD 1",
    ];
    const { monsters, remarks } = readStatBlocks(book.join(prose));
    expect(monsters).toEqual([one(DRAKE), one(WERESTOAT), one(OGRE), one(book[4])]);
    expect(remarks[0]).toBe("Left out Titan (at ac, expected at most 99).");
  });

  test("a long list of names says truly how many it leaves out", () => {
    const book = OGRE.replace("Class 11", "Class 110").concat("\n\n").repeat(20);
    expect(readStatBlocks(book).message).toMatch(/ and 15 others\.$/);
  });
});

test.each([
  ["AC 14, HD 2, HP 9, #At 1, Dam 1d8, Mv 40'", "Monster 14 9 40 1", ["Attack 2 1d8"]],
  ["3 Orcs (AC 14, HD 2+1, #At 1 spear, Dam 1d6+1, Mv 30', Sv F1, Ml 8)", "Orcs 14 10 30 1", ["Spear 2 1d6+1"]],
  [
    "Bog Imp\nAC 6 [13], HD 1−1 (3hp), Att 2 × claw (1d3), 1 × bite (1d6),\nTHAC0 18 [+1], MV 60’ (20’), ML 7",
    "Bog Imp 13 3 20 3",
    ["Claw 1 1d3", "Bite 1 1d6"],
  ],
  [
    "Eel: HD 3; AC 14 [5]; Atk 1 bite (2d4) or 1 tail (1d4); Move 12; Save 14",
    "Eel 14 13 40 1",
    ["Bite 3 2d4", "Tail 3 1d4"],
  ],
  [
    'Ghoul: AC -1; MV 9"; HD 4; hp 20; #AT 3; D 1-3/1-3/2-7; THAC0 15',
    "Ghoul 20 20 30 3",
    ["Attack 4 1d3", "Attack (1d6+1) 4 1d6+1"],
  ],
  [
    "Cave Cat\nArmor Class: 14\nHit Dice: ½\nNo. of Attacks: 2 claws/1 bite\nDamage: 1d2/1d2/1d4\nMovement: 50'",
    "Cave Cat 14 2 50 3",
    ["Claws 0 1d2", "Bite 0 1d4"],
  ],
])("the old-school line %s", (line, top, attacks) => {
  const stats = one(line);
  expect([stats.name, stats.ac, stats.hp, stats.speed, stats.attacksPerAction ?? 1].join(" ")).toBe(top);
  expect(rows(stats)).toEqual(attacks);
  expect(mayHoldStatBlocks(line)).toBe(true);
});

test("other text is left to other readers, and too much is refused", () => {
  const map = JSON.stringify({ grid: {}, notes: [{ text: "Orc: AC 14, HD 2" }] });
  for (const text of ["", "Orc, Orc 2", map])
    expect([readStatBlocks(text), mayHoldStatBlocks(text)]).toEqual([NO_STAT_BLOCK, false]);
  expect([DRAKE, WERESTOAT, JSON.stringify(JSON_MONSTER)].every(mayHoldStatBlocks)).toBe(true);
  expect(readStatBlocks("x".repeat(STAT_BLOCK_LIMITS.bytes + 1)).message).toContain("8 MB");
  expect(readStatBlocks("Rat: AC 12, HD 1\n".repeat(1001)).message).toContain("1000");
  expect(readStatBlocks(OGRE.replaceAll("−", "\ufffd")).message).toContain("UTF-8");
});

test("the fullest block still fits a sheet", () => {
  const name = "Long".repeat(12);
  const entry = `${name} (Recharge 6). Melee or Ranged Spell Attack: +19 to hit, reach 15 ft. or range 100/400 ft. Hit: 9 (12d10 + 10) bludgeoning damage plus 9 (12d10) bludgeoning damage, and it must succeed on a DC 20 Strength saving throw or take 9 (11d10) bludgeoning damage and be incapacitated. ${'"'.repeat(300)}.\n`;
  const { monsters, remarks } = readStatBlocks(DRAKE + entry.repeat(60));
  expectToFitASheet(monsters[0]);
  expect(remarks.at(-1)).toContain("cut short");
});

test("mangled text is refused, or read as monsters that fit a sheet", () => {
  const sources = [
    DRAKE,
    WERESTOAT,
    OGRE,
    JSON.stringify(JSON_MONSTER),
    "Eel: AC 5 [14], HD 2+1, #At 2, Dam 2-7/1d4, Mv 40'",
  ];
  const scrap = fc.oneof(
    fc.string({ unit: "binary", maxLength: 4 }),
    fc.constantFrom("\n", "0", "999", "(", "-", "d", "<", ". "),
  );
  const edits = fc.array(fc.tuple(fc.nat(), fc.nat(12), scrap), { maxLength: 12 });
  fc.assert(
    fc.property(fc.constantFrom(...sources), edits, (source, changes) => {
      const text = changes.reduce(
        (was, [at, cut, put]) => was.slice(0, at % (was.length + 1)) + put + was.slice((at % (was.length + 1)) + cut),
        source,
      );
      const read = readStatBlocks(text);
      if (read.ok) read.monsters.forEach(expectToFitASheet);
      else expect(read.message).toMatch(/\.$/);
    }),
    { numRuns: 500 },
  );
});

test("icons exist, and follow the name before the kind", () => {
  expect(Object.keys(ICON_WORDS).filter((icon) => !icons.icons[icon])).toEqual([]);
  const named = ["Giant Rat", "Fog Giant", "Swarm of Bats", "Vampire, Bat Form", "Giant Newt"];
  expect(named.map((name) => iconFor({ name, kind: "Small beast" }))).toEqual([
    "rat",
    "giant",
    "bat",
    "vampire-dracula",
    "paw",
  ]);
});

describe("what an entry brings", () => {
  const withEntries = (...entries) =>
    one(
      ["Eel", "Large beast, unaligned", "Armor Class 12", "Hit Points 9", "Speed 30 ft.", "Actions", ...entries].join(
        "\n",
      ),
    );
  const bite = (hit) =>
    `Bite. Melee Weapon Attack: +4 to hit, reach 5 ft., one target. Hit: 4 (1d8) piercing damage${hit}`;

  test.each([
    [", and the target is grappled (escape DC 9). Until the grapple ends, it is restrained.", { condition: "pinned" }],
    [", and the target is grappled (escape DC 9).", { condition: "grappled" }],
    [", and the target is stunned until the start of the eel's next turn.", { condition: "stunned", rounds: 1 }],
    [". The target must succeed on a DC 9 Wisdom saving throw or be blinded for 1 minute.", { dc: 9, rounds: 10 }],
    [", 5 (1d10) piercing damage if used with two hands, or 9 (2d8) cold damage at night.", { damage: "1d10" }],
  ])("a hit%s", (hit, read) => {
    expect(withEntries(bite(hit)).attacks.at(-1)).toMatchObject(read);
  });

  test("harm that comes in place of a condition comes alone", () => {
    const lull =
      "Lull. Wisdom Saving Throw: DC 9. Failure: If it is weak, it has the Unconscious condition. Otherwise, it takes 4 (1d8) Psychic damage.";
    expect(withEntries(lull).effects.map(({ damage, condition }) => [damage, condition])).toEqual([["1d8", undefined]]);
  });

  test.each([
    ["The eel can use its Glare. It then makes two bite attacks.", "free"],
    ["The eel makes two Bite attacks and uses Glare.", "free"],
    ["The eel makes two Bite attacks, or it can use Glare.", undefined],
    ["The eel makes two bite attacks. It can use Glare in place of one.", undefined],
  ])("%s", (multiattack, takes) => {
    const glare = "Glare. One creature must succeed on a DC 9 Wisdom saving throw or be frightened.";
    expect(withEntries(`Multiattack. ${multiattack}`, bite("."), glare).effects[0].takes).toBe(takes);
  });

  test("legendary actions have their number and their costs", () => {
    const legend = [
      "Legendary Actions",
      "The eel can take 2 legendary actions.",
      "Snap (Costs 2 Actions). The eel makes a bite attack.",
    ];
    expect(profileOfStats(withEntries(bite("."), ...legend)).sheet).toMatchObject({
      max_legendary: 2,
      attacks: [{ name: "Bite" }, { name: "Bite (legendary)", takes: "legendary", costs: 2, damage: "1d8" }],
    });
  });
});
