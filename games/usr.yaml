# A small game of three dice. "House" marks a ruling that is Sightline's.
format: 1
id: usr
name: USR
about: Three stats that are dice, and opposed rolls. The game that the map rules were written for.
credits: >-
  Unbelievably Simple Role-playing is by Scott Malthouse, and this follows the mechanics of Andrew Domino's variant.
  The wording, the heroes and the monsters are Sightline's.

options:
  superheroes: { flag: false, hint: "Heroes share out a d8, a d10 and a d12." }

map:
  rate: if(count(specialisms.agile) > 0, 1, 0)
  small: small
  heavy_armor: armor = 3

sheet:
  Stats:
    action: &die { choice: [d4, d6, d8, d10, d12], start: d10, build: true }
    wits: { <<: *die, start: d8 }
    ego: { <<: *die, start: d6 }
    least: { formula: "min(highest(action), highest(wits), highest(ego))", hidden: true }
    most: { formula: "max(highest(action), highest(wits), highest(ego))", hidden: true }
    middle: { formula: highest(action) + highest(wits) + highest(ego) - least - most, hidden: true }
    hp: { track: highest(action) + highest(wits), label: Hit points, gm: true }
    narrative: { track: "3 + max(0, 4 - gear)", label: Narrative Points, bar: hero, gm: true }
    small: { flag: false, build: true, hint: Moves one space less. }
  Specialisms:
    specialisms:
      most: 3
      build: true
      list:
        name: { text: Specialism }
        bonus: { number: 2, min: 2, max: 5 }
        agile: { flag: false, hint: Moves one space more. }
  Gear:
    # House: each +1 costs a point.
    gear: { formula: sum(weapons.bonus) + armor, label: Gear points spent }
    armor: { choice: { 0: None, 1: Light +1, 2: Medium +2, 3: Heavy +3 } }
    weapons:
      most: 4
      list:
        name: { text: Weapon }
        bonus: { choice: { 1: Light +1, 2: Medium +2, 3: Heavy +3 }, label: Weight }
        band: { choice: { melee: Melee, short: Short range, long: Long range } }
    notes: { notes: "" }

build:
  points:
    Gear points: { spent: gear, of: 4 }
  refuse:
    Share out a d6, a d8 and a d10.: not option.superheroes and (least > 6 or middle > 8 or most > 10)
    Share out a d8, a d10 and a d12.: option.superheroes and (least > 8 or middle > 10)

turn:
  initiative: { Action: action, Wits: wits } # House.

actions:
  weapon:
    each: weapons
    range: row.band
    roll: { Action: action, "{row.name}": row.bonus, Cover: -cover }
    <<: &attack
      cost: action
      against: { Action: target.action, Armor: target.armor }
      results:
        Hit: &hit
          when: margin > 0
          do:
            - if: target.hero and target.narrative > 0
              offer: parry
              label: Reroll the defence for a Narrative Point
              with: { needed: total, lost: "min(margin, target.hp)" }
            - harm: margin
        Miss:
          do:
            - if: hero and narrative > 0
              to: me
              offer: reroll
              label: Reroll for a Narrative Point
              with: { added: total - natural, needed: defence }

  unarmed: { <<: *attack, range: melee, roll: { Action: action, Cover: -cover } }

  # The attacker's die is thrown again, and the defender's stands.
  reroll:
    offered: true
    verb: Reroll
    tags: reroll
    range: 5000
    ask:
      added: { number: 0, min: -99, max: 99 }
      needed: { number: 0, min: -99, max: 99, gm: true }
    refuse: { No Narrative Points are left.: narrative = 0 }
    roll: { Action: action, As before: added }
    against: { Defence: needed }
    results: { Hit: *hit, Miss: }
    do: [{ change: { narrative: -1 } }]

  # The defender's die is thrown again, and the harm is what it then would have been.
  parry:
    offered: true
    label: Reroll the defence
    verb: Reroll
    tags: parry
    range: 5000
    ask:
      needed: { number: 0, min: -99, max: 99, gm: true }
      lost: { number: 0, min: 0, max: 99 }
    refuse: { No Narrative Points are left.: narrative = 0 }
    roll: { Action: action, Armor: armor }
    against: { Attack: needed }
    results:
      Turned aside: { when: margin >= 0 }
      Still hit:
    do: [{ change: { hp: "lost + min(0, margin)", narrative: -1 } }]

  check:
    called: true
    title: "{stat} check"
    cost: action
    ask:
      stat: [action, wits, ego]
      difficulty: { choice: { 2: Easy 2, 4: Medium 4, 7: Hard 7, 10: Very hard 10, 14: Heroic 14 }, start: 4 }
      specialism: { pick: specialisms, roller: true }
      pass: { flag: false, label: Spend a Narrative Point to pass, roller: true }
    refuse:
      No Narrative Points are left.: pass and narrative = 0
      A Narrative Point passes a check only outside combat.: pass and in_encounter
    roll: { "{stat}": "me[stat]", Specialism: specialism.bonus }
    against: { Target: difficulty }
    results:
      Success: { when: pass or total >= defence }
      Failure:
    do: [{ if: pass, change: { narrative: -1 } }]

  recover:
    label: Spend a Narrative Point to heal
    verb: Heal
    when: hero and narrative > 0
    amount: { Healing: d6 }
    do: [{ heal: amount }, { change: { narrative: -1 } }]

triggers:
  rest: [{ change: { hp: 99 } }] # House.

heroes:
  Captain Vane:
    about: Duellist
    icon: fencer
    sheet:
      {
        specialisms: [{ name: Footwork, agile: true }, { name: Sailing }, { name: Charm }],
        armor: 1,
        weapons: [{ name: Rapier, bonus: 2 }, { name: Pistol, bonus: 1, band: short }],
      }
  Big Marta:
    about: Bruiser
    icon: warhammer
    sheet:
      {
        wits: d6,
        ego: d8,
        specialisms: [{ name: Lifting }, { name: Glaring }, { name: Smithing }],
        armor: 1,
        weapons: [{ name: Sledgehammer, bonus: 3 }],
      }
  Quill:
    about: Marksman
    icon: archer
    sheet:
      {
        action: d8,
        wits: d10,
        specialisms: [{ name: Tracking }, { name: Hiding }, { name: Herbs }],
        armor: 1,
        weapons: [{ name: Longbow, bonus: 2, band: long }, { name: Knife, bonus: 1 }],
      }
  Sir Ambrel:
    about: Knight
    icon: visored-helm
    sheet:
      {
        action: d8,
        wits: d6,
        ego: d10,
        specialisms: [{ name: Command }, { name: Riding }, { name: Heraldry }],
        armor: 3,
        weapons: [{ name: Arming sword, bonus: 1 }],
      }

# Weakest first.
monsters:
  Rat: { icon: rat, sheet: { action: d4, wits: d4, ego: d4, small: true, weapons: [{ name: Bite }] } }
  Goblin:
    icon: goblin-head
    darkvision: 12
    sheet: { action: d6, wits: d4, ego: d4, small: true, weapons: [{ name: Spear }, { name: Sling, band: short }] }
  Bandit:
    icon: bandit
    sheet: { action: d6, wits: d6, armor: 1, weapons: [{ name: Club }, { name: Crossbow, bonus: 2, band: long }] }
  Bandit chief: { icon: brutal-helm, sheet: { action: d8, ego: d8, armor: 2, weapons: [{ name: Axe, bonus: 2 }] } }
  Skeleton: { icon: skeleton, sheet: { action: d6, wits: d4, ego: d4, armor: 1, weapons: [{ name: Blade, bonus: 2 }] } }
  Wolf:
    icon: wolf-head
    sheet: { action: d8, wits: d4, ego: d4, specialisms: [{ name: Running, agile: true }], weapons: [{ name: Bite }] }
  Sorcerer:
    icon: warlock-hood
    sheet: { action: d6, wits: d10, ego: d8, weapons: [{ name: Green fire, bonus: 3, band: short }] }
  Black knight: { icon: black-knight-helm, sheet: { armor: 3, weapons: [{ name: Greatsword, bonus: 3 }] } }
  Ogre: { icon: ogre, size: 2, sheet: { action: d12, wits: d6, ego: d4, armor: 1, weapons: [{ name: Log, bonus: 3 }] } }
  Dragon:
    icon: dragon-head
    size: 3
    flying: true
    sheet:
      {
        action: d12,
        wits: d12,
        ego: d12,
        armor: 2,
        weapons: [{ name: Jaws, bonus: 3 }, { name: Flame, bonus: 2, band: short }],
      }
