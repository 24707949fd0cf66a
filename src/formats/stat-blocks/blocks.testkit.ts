export const OGRE = `Ogre
Large giant, chaotic evil
Armor Class 11 (hide armor)
Hit Points 59 (7d10 + 21)
Speed 40 ft.
STR DEX CON INT WIS CHA
19 (+4) 8 (−1) 16 (+3) 6 (−2) 7 (−2) 7 (−2)
Senses darkvision 60 ft., passive Perception 8
Challenge 2 (450 XP)
Actions
Tree Trunk. Melee Weapon Attack: +6 to hit, reach 5 ft., one target. Hit: 13 (2d8 + 4) bludgeoning damage.`;

/** The 2014 layout, in Markdown. */
export const DRAKE = `#### Kiln Drake

*Huge dragon, neutral*

**Armor Class** 17 (natural armor), 12 while asleep

**Hit Points** 136 (13d12 + 52)

**Speed** 30 ft., burrow 10 ft., fly 60 ft. (hover)

| STR     | DEX    | CON     | INT    | WIS     | CHA     |
|---------|--------|---------|--------|---------|---------|
| 22 (+6) | 9 (−1) | 18 (+4) | 7 (−2) | 12 (+1) | 11 (+0) |

**Saving Throws** Str +9, Con +7

**Skills** Perception +4, Sleight of Hand −1

**Damage Resistances** cold; bludgeoning, piercing, and slashing from nonmagical attacks

**Damage Immunities** fire

**Condition Immunities** frightened

**Senses** blindsight 30 ft., darkvision 90 ft., passive Perception 14

**Challenge** 8 (3,900 XP)

***Banked Coals.*** The drake is warm to the touch for a week after it dies.

**Actions**

***Multiattack.*** The drake makes three attacks: one with its bite and two with its claws.

***Bite.** Melee Weapon Attack:* +9 to hit, reach 10 ft., one target. *Hit:* 17 (2d10 + 6) piercing damage plus 3 (1d6) fire damage.

***Claw.** Melee Weapon Attack:* +9 to hit, reach 5 ft., one target. *Hit:* 13 (2d6 + 6) slashing damage, and the target must succeed on a DC 16 Strength saving throw or be knocked prone.

***Breaths (Recharge 5–6).*** The drake picks one of the following:

**Kiln Breath.** Fire fills a 30-foot cone. Each creature there must make a DC 15 Dexterity saving throw, taking 35 (10d6) fire damage on a failed save, or half as much damage on a successful one.

**Soot Breath.** Soot flies in a line that is 60 feet long. Each creature there must succeed on a DC 15 Constitution saving throw or be blinded for 1 minute.

**Legendary Actions**

The drake takes two of these in a round.

**Stamp (Costs 2 Actions).** Each creature within 10 feet of the drake must succeed on a DC 17 Dexterity saving throw or take 7 (2d6) thunder damage.
`;

/** The 2024 layout, in Markdown with an HTML table. */
export const WERESTOAT = `### Werestoat

_Medium or Small Monstrosity (Lycanthrope), Neutral_

**AC** 14 **Initiative** +5 (15) <br>
**HP** 45 (10d8) <br>
**Speed** 30 ft., 40 ft. (stoat form only), Fly 10 ft. (stoat form only) <br>

<table>
  <tr><th></th><th>MOD</th><th>SAVE</th></tr>
  <tr>
    <td><strong>STR</strong></td>
    <td>10</td>
    <td>+0</td>
    <td>+0</td>
    <td><strong>DEX</strong></td><td>17</td><td>+3</td><td>+5</td>
    <td><strong>CON</strong></td><td>11</td><td>+0</td><td>+0</td>
  </tr>
  <tr>
    <td>INT</td><td>9</td><td>&minus;1</td><td>&#8722;1</td>
    <td>WIS</td><td>12</td><td>+1</td><td>+1</td>
    <td>CHA</td><td>8</td><td>−1</td><td>−1</td>
  </tr>
</table>

**Immunities** Poison; Charmed<br>
**Senses** Darkvision 60 ft.; Passive Perception 11<br>
**CR** 1/2 (XP 100; PB +2)

#### Actions

<hr>

**_Multiattack._** The werestoat makes one Nip attack and two Dart attacks, or it makes four Dart attacks.

**_Nip (Stoat or Hybrid Form Only)._** _Melee Attack Roll:_ +5 (with Advantage in snow), reach 5 ft. _Hit:_ 6 (1d6 + 3) Piercing damage. If the target is Small, it has the Grappled condition (escape DC 10).

**_Dart._** Melee or _Ranged Attack Roll:_ +5, reach 5 ft or range 20/60 ft. _Hit:_ 5 (1d4 + 3) Piercing damage.

#### Bonus Actions

**_War Dance (2/Day)._** _Wisdom Saving Throw:_ DC 12, each creature in a 15-foot-radius Sphere centered on a point within 30 feet. _Failure:_ 7 (2d6) Psychic damage, and the target has the Stunned condition until the end of its next turn. <br>
&emsp;_Success:_ Half damage only.
`;

export const JSON_MONSTER = {
  name: "Mire Leech, Swollen Form",
  size: "Large",
  type: "monstrosity",
  armor_class: [{ value: 12 }, { value: 14 }],
  hit_points: 30,
  speed: { swim: "40 ft." },
  ...{ strength: 14, dexterity: 7, constitution: 12, intelligence: 1, wisdom: 10, charisma: 2 },
  proficiencies: [
    { value: 4, proficiency: { name: "Saving Throw: STR" } },
    { value: 2, proficiency: { name: "Skill: Stealth" } },
  ],
  damage_vulnerabilities: ["fire"],
  condition_immunities: [{ name: "Prone" }],
  senses: { blindsight: "20 ft.", passive_perception: 10 },
  challenge_rating: 0.5,
  actions: [
    {
      name: "Latch",
      desc: "Melee Weapon Attack: +4 to hit, reach 5 ft., one target. Hit: 5 (1d6 + 2) piercing damage.",
    },
    {
      name: "Sprays",
      desc: "It uses one of the following.\nBile Breath. Each creature in a 15-foot cone must succeed on a DC 11 Constitution saving throw or be poisoned.",
      usage: { type: "recharge on roll", min_value: 6 },
    },
  ],
};
