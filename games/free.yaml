# No rules: bars, conditions and rolls that mean what the table says they mean.
format: 1
id: free
name: Free play
about: No rules, for any game. Name your own bars and rolls; the map measures, and refuses nothing.

map:
  speed: speed
  enforcement: "off"
  lines_blocked_by: nobody
  tokens_give_cover: true

sheet:
  # Harm and healing go to the first bar. One whose limit is 0 isn't shown.
  Bars:
    name1: { text: Health, label: First bar }
    limit1: &limit { number: 10, min: 0, label: Out of }
    bar1: { track: limit1, label: "{name1}", bar: limit1 > 0 }
    name2: { text: Energy, label: Second bar }
    limit2: { <<: *limit, number: 0 }
    bar2: { track: limit2, label: "{name2}", bar: limit2 > 0 }
    name3: { text: Luck, label: Third bar }
    limit3: { <<: *limit, number: 0 }
    bar3: { track: limit3, label: "{name3}", bar: limit3 > 0 }
  Turn:
    speed: { number: 30, min: 0, max: 1000, step: 5, label: Speed in feet }
    initiative: { dice: d20, hint: "A roll, or a number." }
    notes: { notes: "" }
  Rolls:
    attacks:
      noun: aimed roll
      start: 1
      list:
        name: { text: Attack }
        roll: { dice: d20 }
        range: { number: 5, min: 5, max: 5000, step: 5, label: Range in feet }
    rolls:
      most: 40
      list:
        name: { text: Roll }
        roll: { dice: d6 }

turn:
  initiative: { Initiative: initiative }

harm:
  down: false

conditions:
  bleeding: { icon: bleeding-wound }
  blinded: { icon: blindfold }
  burning: { icon: flame }
  frightened: { icon: terror }
  held: { icon: manacles }
  hidden: { icon: hood }
  inspired: { icon: angel-wings }
  poisoned: { icon: poison-bottle }
  prone: { icon: falling }
  stunned: { icon: star-swirl }
  asleep: { icon: sleepy }
  dead: { icon: death-skull }

actions:
  attack: { each: attacks, verb: Roll, range: row.range, roll: { Bonus: row.roll } }
  roll: { each: rolls, roll: { Bonus: row.roll } }
  check:
    called: true
    gm: true
    ask:
      dice: { dice: d20, label: Roll }
      needed: { number: 10, min: 0, max: 999, label: At least }
    roll: { Bonus: dice }
    against: { Target: needed }
    results:
      Success: { when: total >= defence }
      Failure:

heroes:
  Warrior:
    icon: visored-helm
    sheet: { limit1: 20, attacks: [{ name: Sword, roll: d20+4 }], rolls: [{ name: Damage, roll: d8+2 }] }
  Archer:
    icon: archer
    sheet: { limit1: 16, attacks: [{ name: Bow, roll: d20+4, range: 120 }], rolls: [{ name: Damage, roll: d8 }] }
  Healer:
    icon: sun-priest
    sheet: { limit1: 16, limit2: 4, attacks: [{ name: Staff, roll: d20+2 }], rolls: [{ name: Healing, roll: d8+2 }] }
  Mage:
    icon: wizard-face
    sheet:
      { limit1: 12, limit2: 6, attacks: [{ name: Bolt, roll: d20+4, range: 60 }], rolls: [{ name: Damage, roll: 2d6 }] }

monsters:
  Rat: { icon: rat, sheet: { limit1: 3, rolls: [{ name: Damage, roll: d3 }] } }
  Goblin: { icon: goblin-head, sheet: { limit1: 6, rolls: [{ name: Damage }] } }
  Bandit: { icon: bandit, sheet: { attacks: [{ name: Bow, roll: d20+2, range: 80 }], rolls: [{ name: Damage }] } }
  Captain:
    { icon: brutal-helm, sheet: { limit1: 25, attacks: [{ roll: d20+4 }], rolls: [{ name: Damage, roll: d10 }] } }
  Skeleton: { icon: skeleton, sheet: { limit1: 8, rolls: [{ name: Damage }] } }
  Wolf:
    {
      icon: wolf-head,
      sheet: { limit1: 12, speed: 40, attacks: [{ name: Bite, roll: d20+3 }], rolls: [{ name: Damage }] },
    }
  Robot:
    { icon: vintage-robot, sheet: { limit1: 20, attacks: [{ name: Laser, range: 100 }], rolls: [{ name: Damage }] } }
  Ghost: { icon: ghost, flying: true, sheet: { limit1: 15, rolls: [{ name: Damage, roll: 2d4 }] } }
  Giant:
    {
      icon: ogre,
      size: 2,
      sheet: { limit1: 45, attacks: [{ roll: d20+6, range: 10 }], rolls: [{ name: Damage, roll: 2d8 }] },
    }
  Dragon:
    icon: dragon-head
    size: 3
    flying: true
    sheet:
      { limit1: 90, speed: 60, attacks: [{ name: Bite, roll: d20+8, range: 10 }], rolls: [{ name: Breath, roll: 6d6 }] }
