# For fifth edition and old-school games. There is no builder: every number is typed.
format: 1
id: d20
name: d20
about: Fifth edition and old-school games. Type the numbers, or paste a stat block.
credits: >-
  Follows the System Reference Document 5.1 by Wizards of the Coast LLC, which is licensed under
  Creative Commons Attribution 4.0 (https://creativecommons.org/licenses/by/4.0/legalcode).
  The wording, the heroes and the monsters are Sightline's.

options:
  criticals: { flag: true, label: A 20 rolls the damage dice twice }
  death_saves: { flag: true, hint: "Without them, a hero dies at 0." }
  opportunity_attacks: true
  side_initiative: { flag: false, label: Initiative by side on a d6 }

map:
  speed: >-
    if(flying and fly > 0, fly, if(moving = "swim", if(swim > 0, swim, speed / 2),
    if(moving = "climb" and climb > 0, climb, if(moving = "burrow", burrow, speed))))
  reach: max(attacks.reach, 0)
  lines_blocked_by: nobody
  tokens_give_cover: true
  paths_blocked_by: enemies

tables:
  ability_of:
    strength: str_mod
    dexterity: dex_mod
    constitution: con_mod
    intelligence: int_mod
    wisdom: wis_mod
    charisma: cha_mod
    acrobatics: dex_mod
    animal_handling: wis_mod
    arcana: int_mod
    athletics: str_mod
    deception: cha_mod
    history: int_mod
    insight: wis_mod
    intimidation: cha_mod
    investigation: int_mod
    medicine: wis_mod
    nature: int_mod
    perception: wis_mod
    performance: cha_mod
    persuasion: cha_mod
    religion: int_mod
    sleight_of_hand: dex_mod
    stealth: dex_mod
    survival: wis_mod
  save_of: { str: str_save, dex: dex_save, con: con_save, int: int_save, wis: wis_save, cha: cha_save }
  # A partial obstacle or a creature is cover 1. More than that is cover that the GM has graded.
  cover_worth: { 0: 0, 1: 2, 2: 5 }

sheet:
  Combat:
    max_hp: { number: 10, min: 1, label: Most hit points }
    hp: { track: "if(exhaustion >= 4, ceil(max_hp / 2), max_hp)", label: Hit points }
    temp_hp: { track: 999, start: 0, label: Temporary hit points, bar: false }
    ac: { number: 10, min: 0, max: 99, label: AC }
    initiative: { number: 0, min: -999, max: 999 }
    attacks_per_action: { number: 1, min: 1, max: 20 }
    speed: { number: 30, min: 0, max: 500, step: 5 }
    fly: &other_speed { number: 0, min: 0, max: 500, step: 5, label: Flying speed }

  Abilities:
    str: &score { number: 10, min: 1, max: 30, label: STR }
    dex: { <<: *score, label: DEX }
    con: { <<: *score, label: CON }
    int: { <<: *score, label: INT }
    wis: { <<: *score, label: WIS }
    cha: { <<: *score, label: CHA }
    str_mod: { formula: floor((str - 10) / 2), hidden: true }
    dex_mod: { formula: floor((dex - 10) / 2), hidden: true }
    con_mod: { formula: floor((con - 10) / 2), hidden: true }
    int_mod: { formula: floor((int - 10) / 2), hidden: true }
    wis_mod: { formula: floor((wis - 10) / 2), hidden: true }
    cha_mod: { formula: floor((cha - 10) / 2), hidden: true }

  # List only those that differ from the ability's own modifier, each with its whole bonus.
  Saves and skills:
    str_save: { formula: 'lookup("str", saves.ability, saves.bonus, str_mod)', label: STR save }
    dex_save: { formula: 'lookup("dex", saves.ability, saves.bonus, dex_mod)', label: DEX save }
    con_save: { formula: 'lookup("con", saves.ability, saves.bonus, con_mod)', label: CON save }
    int_save: { formula: 'lookup("int", saves.ability, saves.bonus, int_mod)', label: INT save }
    wis_save: { formula: 'lookup("wis", saves.ability, saves.bonus, wis_mod)', label: WIS save }
    cha_save: { formula: 'lookup("cha", saves.ability, saves.bonus, cha_mod)', label: CHA save }
    athletics: { formula: 'lookup("athletics", skills.name, skills.bonus, str_mod)', hidden: true }
    acrobatics: { formula: 'lookup("acrobatics", skills.name, skills.bonus, dex_mod)', hidden: true }
    saves:
      most: 6
      list:
        ability: &ability
          choice: { str: Strength, dex: Dexterity, con: Constitution, int: Intelligence, wis: Wisdom, cha: Charisma }
        bonus: &bonus { number: 0, min: -20, max: 40 }
    skills:
      most: 24
      list:
        name: &skill
          label: Skill
          choice: [perception, acrobatics, animal_handling, arcana, athletics, deception, history, insight,
            intimidation, investigation, medicine, nature, performance, persuasion, religion, sleight_of_hand,
            stealth, survival, strength, dexterity, constitution, intelligence, wisdom, charisma]
        bonus: *bonus

  Attacks:
    attacks:
      start: 1
      list:
        name: { text: Attack }
        bonus: { <<: *bonus, label: To hit }
        damage: { dice: 1d6 }
        type: &type
          choice: [untyped, bludgeoning, piercing, slashing, acid, cold, fire, force, lightning, necrotic, poison,
            psychic, radiant, thunder]
        reach: { number: 5, min: 0, max: 100, step: 5, hint: 0 for a bow. }
        range: &feet { number: 0, min: 0, max: 1000, step: 5 }
        long_range: *feet
        magical: false
        extra: { dice: "", label: Extra damage }
        extra_type: { <<: *type, unless: { extra: "" } }
        condition: &condition
          choice: [none, blinded, charmed, deafened, frightened, grappled, incapacitated, paralyzed, petrified,
            pinned, poisoned, prone, restrained, stunned, unconscious]
        rounds: &rounds { number: 0, min: 0, max: 1000, hint: 0 until it is removed., unless: { condition: none } }
        repeats: &repeats { flag: false, label: Saves again as each turn ends, unless: { condition: none } }
        save: { <<: *ability, unless: { condition: none } }
        dc: { number: 0, min: 0, max: 40, label: DC, hint: 0 for no save., unless: { condition: none } }
        takes:
          choice: { attack: One attack, action: An action, bonus: A bonus action, legendary: Legendary actions, free: Nothing }
        costs: &costs { number: 1, min: 1, max: 9, label: How many, only: { takes: legendary } }
        per_action: { number: 0, min: 0, max: 20, label: Most per action, hint: 0 for any number., only: { takes: attack } }
        made: { number: 0, min: 0, max: 99, hidden: true }
        limit: &limit
          choice: { none: None, short: Per short rest, long: Per long rest, recharge: Recharge, slot: Spell slot }
        uses: &uses { number: 1, min: 1, max: 99, only: { limit: [short, long] } }
        recharge: &recharge { number: 5, min: 1, max: 6, label: Recharges on, only: { limit: recharge } }
        slot: &slot { number: 1, min: 1, max: 9, label: Slot level, only: { limit: slot } }
        used: &used { track: 'if(row.limit = "recharge", 1, row.uses)', start: 0, unless: { limit: [none, slot] } }

  Effects that call for a save:
    powers:
      noun: effect
      list:
        name: { text: Effect }
        save: { <<: *ability, start: dex }
        dc: { number: 13, min: 1, max: 40, label: DC }
        damage: { dice: "" }
        type: *type
        on_save: { choice: { half: Half damage, none: No effect, full: Full damage }, label: On a save }
        shape: { choice: { target: One target, radius: Radius, cone: Cone, line: Line } }
        feet: { number: 15, min: 5, max: 1000, step: 5, label: Size in feet, unless: { shape: target } }
        range: { <<: *feet, number: 60, only: { shape: [target, radius] } }
        condition: *condition
        rounds: *rounds
        repeats: *repeats
        concentration: false
        takes: &takes { choice: { action: An action, bonus: A bonus action, legendary: Legendary actions, free: Nothing } }
        costs: *costs
        limit: *limit
        uses: *uses
        recharge: *recharge
        slot: *slot
        used: *used

  Healing:
    cures:
      list:
        name: { text: Healing }
        healing: { dice: 1d8 }
        temporary: { flag: false, label: As temporary hit points }
        range: { <<: *feet, number: 5 }
        takes: *takes
        costs: *costs
        limit: *limit
        uses: *uses
        recharge: *recharge
        slot: *slot
        used: *used
    max_hit_dice: { number: 1, min: 0, max: 99, label: Hit dice }
    hit_dice: { track: max_hit_dice, label: Hit dice left, bar: false }
    hit_die: [d8, d4, d6, d10, d12, d20]

  Spell slots:
    slots:
      most: 9
      noun: slot level
      list:
        level: { number: 1, min: 1, max: 9 }
        count: { number: 2, min: 0, max: 20, label: Slots }
        left: { track: row.count }

  Other speeds:
    moving: { choice: { walk: Walking, swim: Swimming, climb: Climbing, burrow: Burrowing }, label: Is now }
    swim: { <<: *other_speed, label: Swimming speed }
    climb: { <<: *other_speed, label: Climbing speed }
    burrow: { <<: *other_speed, label: Burrowing speed }

  Traits:
    max_legendary: { number: 0, min: 0, max: 9, label: Legendary actions a round }
    legendary: { track: max_legendary, label: Legendary actions, bar: max_legendary > 0 }
    resistances: { notes: "", hint: "With commas, as in: fire, nonmagical slashing" }
    immunities: { notes: "", hint: Types of damage and conditions. }
    vulnerabilities: { notes: "" }
    senses: { notes: "" }
    notes: { notes: "" }
    traits:
      most: 40
      list:
        name: { text: Trait }
        text: { notes: "" }

  Items:
    items:
      most: 60
      list:
        name: { text: Item }
        count: { number: 1, min: 0 }
        healing: { dice: "", label: Heals }
        usable: { flag: false, label: Is used up }
    pp: &coins { number: 0, min: 0, max: 9999999, label: Platinum }
    gp: { <<: *coins, label: Gold }
    sp: { <<: *coins, label: Silver }
    cp: { <<: *coins, label: Copper }

  Wear:
    exhaustion: { track: 6, start: 0, bar: exhaustion > 0 }
    successes: { track: 3, start: 0, label: Death saves made, bar: dying }
    failures: { track: 3, start: 0, label: Death saves failed, bar: dying }
    saves_again: { flag: false, label: Saves again as each turn ends, gm: true }
    lingering:
      gm: true
      only: { saves_again: true }
      label: Against being
      choice: [blinded, charmed, deafened, frightened, grappled, incapacitated, paralyzed, petrified, pinned,
        poisoned, prone, restrained, stunned, unconscious]
    lingering_save: { <<: *ability, label: With, gm: true, only: { saves_again: true } }
    lingering_dc: { number: 10, min: 1, max: 999, label: DC, gm: true, only: { saves_again: true } }

turn:
  initiative:
    Die: if(option.side_initiative, d6, d20)
    Initiative: if(option.side_initiative, 0, initiative)
  by_side: option.side_initiative
  # `attack` holds what is left of an action that gives several.
  budgets: { action: 1, bonus: 1, reaction: 1, attack: 0 }

harm:
  ask: { type: *type, magical: false, critical: false }
  let:
    mundane: if(magical, type, "nonmagical " & type)
    resisted: petrified or has(resistances, type) or has(resistances, mundane)
  taken: >-
    if(has(immunities, type) or has(immunities, mundane) or (petrified and type = "poison"), 0,
    floor(amount / if(resisted, 2, 1)) * if(has(vulnerabilities, type), 2, 1))
  do:
    - if: hp = 0 and amount > temp_hp
      set: { failures: "failures + if(critical, 2, 1)", successes: "if(stable, 0, successes)" }
    - if: hero and amount - temp_hp - hp >= max_hp
      set: { failures: 3 }
      say: Killed outright
    - change:
        hp: -max(0, amount - temp_hp)
        temp_hp: -amount
  down: hp = 0 or dead
  dead: dead
  immune: has(immunities, if(condition = "pinned", "grappled", condition))

healing:
  - if: not dead
    change: { hp: amount }
    set: { successes: 0, failures: 0 }

conditions:
  blinded: { icon: blindfold, disadvantage: attack, gives_advantage: attack }
  charmed: { icon: charm }
  deafened: { icon: hearing-disabled }
  frightened: { icon: terror, repels: true, disadvantage: [attack, check] }
  grappled: { icon: grab, holds: true, speed: 0 }
  incapacitated: { icon: knocked-out-stars, acts: false }
  invisible: { icon: invisible, advantage: attack, gives_disadvantage: attack }
  paralyzed: { icon: electric, includes: incapacitated, speed: 0, gives_advantage: attack }
  petrified: { icon: stone-block, includes: incapacitated, speed: 0, gives_advantage: attack }
  pinned: { icon: tentacle-strike, holds: true, includes: [grappled, restrained], hint: Restrained by a grapple. }
  poisoned: { icon: poison-bottle, disadvantage: [attack, check] }
  prone:
    icon: falling
    speed: 0.5
    disadvantage: attack
    gives_advantage: { attack: adjacent }
    gives_disadvantage: { attack: not adjacent }
  restrained: { icon: manacles, speed: 0, disadvantage: [attack, dex_save], gives_advantage: attack }
  stunned: { icon: star-swirl, includes: incapacitated, speed: 0, gives_advantage: attack }
  unconscious:
    icon: sleepy
    while: hp = 0 and not dead
    includes: [incapacitated, prone]
    speed: 0
    gives_advantage: attack
  exhausted:
    icon: tired-eye
    while: exhaustion > 0
    speed: if(exhaustion >= 5, 0, if(exhaustion >= 2, 0.5, 1))
    disadvantage: { check: true, attack: exhaustion >= 3, save: exhaustion >= 3 }
  concentrating: { icon: meditation }
  blessed: { icon: angel-wings, modifier: { attack: d4, save: d4 } }
  dodging:
    icon: dodging
    advantage: { dex_save: not (incapacitated or grappled or restrained) }
    gives_disadvantage: { attack: not (incapacitated or grappled or restrained) }
  disengaged: { icon: run }
  helped: { icon: shaking-hands, advantage: [attack, check], ends_after: [attack, check] }
  hiding: { icon: hood, advantage: attack, gives_disadvantage: attack, ends_after: attack }
  readied: { icon: hourglass, readies: true, hint: May act or move once out of turn. }
  dying: { icon: bleeding-heart, while: hp = 0 and not dead and not stable }
  stable: { icon: bandage-roll, while: hp = 0 and successes >= 3 and not dead }
  dead:
    icon: death-skull
    while: failures >= 3 or exhaustion >= 6 or (hp = 0 and not (hero and option.death_saves))

actions:
  attack:
    each: attacks
    range: max(row.reach, row.range, row.long_range)
    deliberate: row.limit <> "none" or row.takes = "legendary"
    off_turn: &legendary row.takes = "legendary"
    ask:
      edge: &edge { choice: [normal, advantage, disadvantage], label: Roll with, roller: true }
    let:
      melee: row.reach > 0 and (adjacent or distance <= row.reach)
      hits: natural = 20 or (natural > 1 and total >= defence)
    cost: &row_cost
      action: row.takes = "action" or (row.takes = "attack" and left.attack = 0)
      attack: row.takes = "attack" and left.attack > 0
      bonus: row.takes = "bonus"
    refuse:
      <<: &limits
        "{row.name} is used up.": row.limit <> "none" and row.limit <> "slot" and row.used >= if(row.limit = "recharge", 1, row.uses)
        "No slot of level {row.slot} is left.": row.limit = "slot" and lookup(row.slot, slots.level, slots.left, 0) = 0
        Too few legendary actions are left.: row.takes = "legendary" and legendary < row.costs
      The charmed can't harm their charmer.: from_target.charmed
      "This action has no more of {row.name}.": row.per_action > 0 and row.made >= row.per_action and left.attack > 0 and not reacting
    tags: { attack: true, melee: row.reach > 0 }
    roll:
      Die: d20
      To hit: row.bonus
      Cover: -cover_worth[cover]
    advantage: &chosen_advantage
      Chosen: edge = "advantage"
    disadvantage:
      Chosen: edge = "disadvantage"
      Long range: not melee and row.range > 0 and distance > row.range
      Foe adjacent: not melee and foes > 0
    against: { AC: target.ac }
    amount: { Damage: row.damage }
    results:
      Critical hit:
        when: option.criticals and hits and (natural = 20 or (adjacent and (target.paralyzed or target.unconscious)))
        do:
          - harm: amount + dice_in(row.damage)
            with: { type: row.type, magical: row.magical, critical: true }
          - harm: row.extra + dice_in(row.extra)
            with: { type: row.extra_type, magical: row.magical, critical: true }
          - &rider_save
            if: row.condition <> "none" and row.dc > 0 and target.hp > 0
            ask: save
            with: { ability: row.save, dc: row.dc, condition: row.condition, rounds: row.rounds, repeats: row.repeats }
          - &rider { if: row.dc = 0 and target.hp > 0, add: row.condition, rounds: row.rounds }
      Hit:
        when: hits
        do:
          - { harm: amount, with: { type: row.type, magical: row.magical } }
          - { harm: row.extra, with: { type: row.extra_type, magical: row.magical } }
          - *rider_save
          - *rider
      Miss:
    do:
      - if: row.takes = "attack" and left.attack = 0 and not reacting
        grant: { attack: attacks_per_action - 1 }
      - &fresh_action { each: other in attacks, if: left.attack = 0 and other.made > 0, set: { other.made: 0 } }
      - { if: row.per_action > 0 and row.takes = "attack" and not reacting, change: { row.made: 1 } }
      - &spend_use { if: row.limit <> "none" and row.limit <> "slot", change: { row.used: 1 } }
      - &spend_legendary { if: *legendary, change: { legendary: -row.costs } }
      - &spend_slot
        each: slot in slots
        if: row.limit = "slot" and slot.level = row.slot
        change: { slot.left: -1 }

  power:
    each: powers
    verb: Use
    deliberate: true
    off_turn: *legendary
    range: row.range
    area: { shape: row.shape, feet: row.feet }
    cost: &plain_cost
      action: row.takes = "action"
      bonus: row.takes = "bonus"
    refuse:
      <<: *limits
      The charmed can't harm their charmer.: from_target.charmed and row.shape = "target"
    roll: { DC: row.dc }
    target_tags: { save: true, dex_save: row.save = "dex" }
    against:
      Die: d20
      "{row.save} save": target[save_of[row.save]]
      Cover: if(row.save = "dex", cover_worth[cover], 0)
    amount: { Damage: row.damage }
    let:
      helpless: target.paralyzed or target.petrified or target.stunned or target.unconscious
    results:
      Fails the save:
        when: defence < total or (helpless and (row.save = "str" or row.save = "dex"))
        do:
          - { harm: amount, with: { type: row.type, magical: true } }
          - { add: row.condition, rounds: row.rounds, if: target.hp > 0 and not row.concentration }
          - { add: row.condition, rounds: row.rounds, if: target.hp > 0 and row.concentration, while: concentrating }
          - if: row.repeats and row.condition <> "none"
            set: { saves_again: true, lingering: row.condition, lingering_save: row.save, lingering_dc: row.dc }
          - { if: target.incapacitated, remove: concentrating }
      Saves:
        do:
          - if: row.on_save <> "none"
            harm: if(row.on_save = "half", floor(amount / 2), amount)
            with: { type: row.type, magical: true }
    do: [*spend_use, *spend_slot, *spend_legendary, { if: row.concentration, add: concentrating }]

  cure:
    each: cures
    verb: Heal
    off_turn: *legendary
    range: row.range
    self: true
    cost: *plain_cost
    refuse: *limits
    amount: { Healing: row.healing }
    results:
      Healed:
        do:
          - { if: not row.temporary, heal: amount }
          - if: row.temporary
            set: { temp_hp: "max(target.temp_hp, amount)" }
            say: "{amount} temporary hit points"
    do: [*spend_use, *spend_slot, *spend_legendary]

  item:
    each: items
    label: Use {row.name}
    verb: Use
    when: row.count > 0 and (row.usable or highest(row.healing) > 0)
    menu: true
    range: 5
    self: true
    cost: action
    amount: { Healing: row.healing }
    results:
      Used: { do: [{ heal: amount }] }
    do: [{ change: { row.count: -1 } }]

  # For one that is only words, under Traits.
  legend:
    label: Spend a legendary action
    verb: Spend
    when: legendary > 0
    off_turn: true
    do: [{ change: { legendary: -1 } }]

  dash: { verb: Dash, cost: action, do: [{ grant: { move: 1 }, say: Moves twice as far }] }
  disengage: { verb: Disengage, cost: action, do: [{ add: disengaged }] }
  dodge: { verb: Dodge, cost: action, do: [{ add: dodging, rounds: 1 }] }
  ready: { verb: Ready, cost: action, do: [{ add: readied, rounds: 1 }] }
  help:
    verb: Help
    menu: true
    range: 30
    cost: action
    results:
      Helps: { do: [{ add: helped, rounds: 1 }] }
  hide:
    cost: action
    ask:
      dc: { number: 10, min: 1, max: 40, label: Passive Perception }
    tags: check
    roll:
      Die: d20
      Stealth: lookup("stealth", skills.name, skills.bonus, dex_mod)
    against: { DC: dc }
    results:
      Hidden: { when: total >= defence, do: [{ add: hiding }] }
      Seen:
  drop_prone: { verb: Drop, when: not prone, do: [{ add: prone }] }
  stand_up:
    verb: Stand
    when: prone
    cost: { move: 0.5 }
    refuse: { "You can't stand while your speed is 0.": grappled or restrained }
    do: [{ remove: prone }]

  grapple: &contest
    menu: true
    range: 5
    cost: { action: left.attack = 0, attack: left.attack > 0 }
    refuse:
      The target is too large.: target.size > size + 1
      The charmed can't harm their charmer.: from_target.charmed
    tags: check
    roll: { Die: d20, Athletics: athletics }
    target_tags: check
    against: { Die: d20, Athletics or Acrobatics: "max(target.athletics, target.acrobatics)" }
    results:
      Seized: { when: total > defence or target.incapacitated, do: [{ add: grappled }] }
      Resisted:
    do: [{ if: left.attack = 0 and not reacting, grant: { attack: attacks_per_action - 1 } }, *fresh_action]
  shove:
    <<: *contest
    ask: { aim: { choice: { away: Push away, prone: Knock prone }, label: To } }
    results:
      Shoved:
        when: total > defence or target.incapacitated
        do: [{ if: aim = "away", push: 5 }, { if: aim = "prone", add: prone }]
      Resisted:
  escape:
    label: Escape a grapple
    when: grappled
    menu: true
    range: 30
    cost: action
    tags: check
    roll: { Die: d20, Athletics or Acrobatics: "max(athletics, acrobatics)" }
    target_tags: check
    against: { Die: d20, Athletics: target.athletics }
    results:
      Free: { when: total > defence, do: [{ remove: grappled, to: me }, { remove: pinned, to: me }] }
      Held:
  stabilize:
    menu: true
    range: 5
    cost: action
    refuse: { "The target isn't dying.": spaces > 0 and not target.dying }
    tags: check
    roll:
      Die: d20
      Medicine: lookup("medicine", skills.name, skills.bonus, wis_mod)
    against: { DC: 10 }
    results:
      Success: { when: total >= defence, do: [{ set: { successes: 3, failures: 0 } }] }
      Failure:

  check:
    called: true
    label: Check
    title: "{skill} check"
    ask:
      skill: *skill
      dc: &dc { number: 10, min: 1, max: 999, label: DC }
      edge: *edge
    tags: check
    roll:
      Die: d20
      "{skill}": lookup(skill, skills.name, skills.bonus, me[ability_of[skill]])
    advantage: *chosen_advantage
    disadvantage: &chosen_disadvantage
      Chosen: edge = "disadvantage"
    against: { DC: dc }
    results:
      Success: { when: total >= defence }
      Failure:

  # With damage or a condition, this is also a trap.
  save:
    called: true
    gm: true
    label: Saving throw
    title: "{ability} save"
    ask:
      ability: { <<: *ability, start: dex }
      dc: *dc
      damage: { dice: "" }
      type: { <<: *type, unless: { damage: "" } }
      half: { flag: true, label: Half on a save, unless: { damage: "" } }
      condition: *condition
      rounds: *rounds
      repeats: *repeats
      edge: *edge
    tags: { save: true, dex_save: ability = "dex" }
    roll: { Die: d20, Save: "me[save_of[ability]]" }
    advantage: *chosen_advantage
    disadvantage: *chosen_disadvantage
    against: { DC: dc }
    amount: { Damage: damage }
    let:
      helpless: paralyzed or petrified or stunned or unconscious
    results:
      Success:
        when: total >= defence and not (helpless and (ability = "str" or ability = "dex"))
        do: [{ if: half, harm: floor(amount / 2), with: { type: type } }]
      Failure:
        do:
          - { harm: amount, with: { type: type } }
          - { add: condition, rounds: rounds }
          - if: repeats and condition <> "none"
            set: { saves_again: true, lingering: condition, lingering_save: ability, lingering_dc: dc }
          - { if: incapacitated, remove: concentrating }

  repeated_save:
    called: true
    gm: true
    title: "{lingering_save} save against being {lingering}"
    refuse: { There is nothing to save against.: not saves_again }
    tags: { save: true, dex_save: lingering_save = "dex" }
    roll: { Die: d20, Save: "me[save_of[lingering_save]]" }
    against: { DC: lingering_dc }
    let:
      helpless: paralyzed or petrified or stunned or unconscious
    results:
      Success:
        when: total >= defence and not (helpless and (lingering_save = "str" or lingering_save = "dex"))
        do: [{ remove: lingering }, { set: { saves_again: false } }]
      Failure:

  fall:
    called: true
    gm: true
    title: "A fall of {feet} feet"
    ask: { feet: { number: 10, min: 0, max: 1000, label: Feet fallen } }
    amount: { Fall: "repeat(min(20, floor(feet / 10)), d6)" }
    do:
      - { if: feet >= 10, harm: amount, with: { type: '"bludgeoning"' } }
      - { if: feet >= 10, add: prone }

  concentration:
    called: true
    gm: true
    ask: { dc: *dc }
    tags: save
    roll: { Die: d20, CON save: con_save }
    against: { DC: dc }
    results:
      Kept: { when: total >= defence }
      Lost: { do: [{ remove: concentrating }] }

  death_save:
    called: true
    gm: true
    refuse: { "Only the dying make death saves.": not dying }
    tags: save
    roll: { Die: d20 }
    against: { DC: 10 }
    results:
      Revives: { when: natural = 20, do: [{ heal: 1 }] }
      Two failures: { when: natural = 1, success: false, do: [{ change: { failures: 2 } }] }
      Success:
        when: total >= defence
        do: [{ change: { successes: 1 } }, { if: stable, set: { failures: 0 } }]
      Failure: { do: [{ change: { failures: 1 } }] }

  spend_hit_die:
    label: Spend a hit die
    when: hit_dice > 0 and hp < max_hp
    refuse: { "Hit dice are spent in a short rest, not in a fight.": in_encounter }
    amount: { Hit die: hit_die, CON: con_mod }
    do: [{ heal: amount }, { change: { hit_dice: -1 } }]

  short_rest:
    called: true
    gm: true
    verb: Rest
    do:
      - { each: attacks, if: &short row.limit = "short" or row.limit = "recharge", set: { row.used: 0 } }
      - { each: powers, if: *short, set: { row.used: 0 } }
      - { each: cures, if: *short, set: { row.used: 0 } }
      - say: Rested

triggers:
  turn_start:
    - { if: dying, ask: death_save }
    - &legend_returns { if: legendary < max_legendary, set: { legendary: max_legendary } }
    - &recharges
      each: attacks
      if: row.limit = "recharge" and row.used > 0 and d6 >= row.recharge
      set: { row.used: 0 }
    - { <<: *recharges, each: powers }
    - { <<: *recharges, each: cures }
  turn_end:
    - { if: "saves_again and (dead or not me[lingering])", set: { saves_again: false } }
    - { if: saves_again, ask: repeated_save }
    - remove: disengaged
  encounter_end:
    - remove: disengaged
    - *legend_returns
  harmed:
    - { if: concentrating and hp > 0, ask: concentration, with: { dc: "max(10, floor(amount / 2))" } }
  down:
    - remove: concentrating
    - { if: not dead, add: prone }
  foe_leaves_reach:
    - if: option.opportunity_attacks and not target.disengaged and not (target.invisible or blinded or from_target.charmed)
      offer: melee
      label: Opportunity attack
  rest:
    - { change: { exhaustion: -1 } }
    - set: { hp: max_hp, temp_hp: 0, successes: 0, failures: 0 }
      change: { hit_dice: "max(1, floor(max_hit_dice / 2))" }
    - { each: attacks, set: { row.used: 0 } }
    - { each: powers, set: { row.used: 0 } }
    - { each: cures, set: { row.used: 0 } }
    - { each: slots, set: { row.left: row.count } }

heroes:
  Brannoch:
    about: Fighter
    icon: visored-helm
    sheet:
      { max_hp: 28, ac: 18, initiative: 1, str: 16, dex: 12, con: 14, int: 8, wis: 12, cha: 10, max_hit_dice: 3,
        hit_die: d10, gp: 15, saves: [{ ability: str, bonus: 5 }, { ability: con, bonus: 4 }],
        skills: [{ name: athletics, bonus: 5 }, { name: perception, bonus: 3 }],
        attacks: [{ name: Longsword, bonus: 5, damage: 1d8+5, type: slashing },
          { name: Javelin, bonus: 5, damage: 1d6+3, type: piercing, range: 30, long_range: 120 }],
        cures: [{ name: Catch breath, healing: 1d10+3, range: 0, takes: bonus, limit: short }],
        items: [{ name: Healing draught, healing: 2d4+2 }] }
  Tamsin:
    about: Scout
    icon: archer
    darkvision: 12
    sheet:
      { max_hp: 24, ac: 15, initiative: 3, speed: 35, dex: 17, con: 12, wis: 14, cha: 8, max_hit_dice: 3,
        hit_die: d10, gp: 10, senses: Darkvision 60 ft., saves: [{ ability: str, bonus: 2 }, { ability: dex, bonus: 5 }],
        skills: [{ name: stealth, bonus: 5 }, { name: perception, bonus: 4 }, { name: survival, bonus: 4 }],
        attacks: [{ name: Longbow, bonus: 7, damage: 1d8+3, type: piercing, reach: 0, range: 150, long_range: 600 },
          { name: Shortsword, bonus: 5, damage: 1d6+3, type: piercing },
          { name: Off-hand knife, bonus: 5, damage: 1d4, type: piercing, takes: bonus }] }
  Odile:
    about: Priest
    icon: sun-priest
    sheet:
      { max_hp: 24, ac: 17, str: 14, con: 14, int: 8, wis: 16, cha: 12, max_hit_dice: 3, gp: 12,
        saves: [{ ability: wis, bonus: 5 }, { ability: cha, bonus: 3 }], skills: [{ name: medicine, bonus: 5 }],
        slots: [{ level: 1, count: 4 }, { level: 2, count: 2 }],
        attacks: [{ name: Mace, bonus: 4, damage: 1d6+2, type: bludgeoning }],
        powers: [{ name: Dawnlight, dc: 13, damage: 1d8, type: radiant, on_save: none },
          { name: Binding word, save: wis, dc: 13, on_save: none, condition: paralyzed, rounds: 2,
            concentration: true, limit: slot, slot: 2 }],
        cures: [{ name: Mending touch, healing: 1d8+3, limit: slot }] }
  Isk:
    about: Mage
    icon: wizard-face
    sheet:
      { max_hp: 17, ac: 12, initiative: 2, str: 8, dex: 14, con: 12, int: 16, wis: 12, max_hit_dice: 3, hit_die: d6,
        gp: 8, saves: [{ ability: int, bonus: 5 }, { ability: wis, bonus: 3 }], skills: [{ name: arcana, bonus: 5 }],
        slots: [{ level: 1, count: 4 }, { level: 2, count: 2 }],
        attacks: [{ name: Ember dart, bonus: 5, damage: 1d10, type: fire, reach: 0, range: 120, magical: true,
            takes: action },
          { name: Dagger, bonus: 4, damage: 1d4+2, type: piercing, range: 20, long_range: 60 }],
        powers: [{ name: Fan of flame, dc: 13, damage: 3d6, type: fire, shape: cone, limit: slot },
          { name: Thunderclap, save: con, dc: 13, damage: 3d8, type: thunder, shape: radius, feet: 10, limit: slot,
            slot: 2 }] }

# Weakest first.
monsters:
  Sewer rat:
    icon: rat
    darkvision: 6
    sheet:
      { max_hp: 5, ac: 11, initiative: 1, str: 6, dex: 13, int: 2, cha: 4,
        attacks: [{ name: Bite, bonus: 3, damage: 1d4+1, type: piercing }] }
  Ditch goblin:
    icon: goblin-head
    darkvision: 12
    sheet:
      { max_hp: 8, ac: 13, initiative: 2, str: 8, dex: 14, wis: 8, skills: [{ name: stealth, bonus: 4 }],
        attacks: [{ name: Cleaver, bonus: 4, damage: 1d6+1, type: slashing },
          { name: Sling, bonus: 4, damage: 1d4+2, type: bludgeoning, reach: 0, range: 30, long_range: 120 }] }
  Toll robber:
    icon: bandit
    sheet:
      { max_hp: 14, ac: 13, initiative: 1, str: 12, dex: 12, con: 12,
        attacks: [{ name: Hatchet, bonus: 3, damage: 1d6+1, type: slashing },
          { name: Crossbow, bonus: 3, damage: 1d8+1, type: piercing, reach: 0, range: 80, long_range: 320 }] }
  Robber chief:
    icon: brutal-helm
    sheet:
      { max_hp: 38, ac: 15, initiative: 2, attacks_per_action: 2, str: 15, dex: 14, con: 14, cha: 13,
        skills: [{ name: athletics, bonus: 4 }], attacks: [{ name: Sabre, bonus: 4, damage: 1d6+2, type: slashing }] }
  Rattlebones:
    icon: skeleton
    darkvision: 12
    sheet:
      { max_hp: 12, ac: 12, initiative: 1, dex: 12, int: 5, cha: 5, vulnerabilities: bludgeoning,
        immunities: "poison, poisoned", attacks: [{ name: Rusty spear, bonus: 3, damage: 1d8, type: piercing }] }
  Moor hound:
    icon: wolf-head
    sheet:
      { max_hp: 15, ac: 12, initiative: 2, speed: 45, str: 13, dex: 14, int: 3, wis: 12, cha: 6,
        attacks: [{ name: Bite, bonus: 4, damage: 1d8+1, type: piercing, condition: prone, save: str, dc: 11 }] }
  Hedge witch:
    icon: witch-face
    sheet:
      { max_hp: 22, ac: 12, initiative: 1, dex: 12, int: 13, wis: 16,
        attacks: [{ name: Thorn, bonus: 5, damage: 1d8, type: piercing, reach: 0, range: 60, magical: true }],
        powers: [{ name: Evil eye, save: wis, dc: 13, damage: 2d6, type: psychic, on_save: none, range: 30,
          condition: frightened, rounds: 1 }],
        cures: [{ name: Poultice, healing: 2d6, limit: long, uses: 2 }] }
  Cellar spider:
    icon: spider-face
    size: 2
    darkvision: 12
    sheet:
      { max_hp: 27, ac: 13, initiative: 3, str: 14, dex: 16, int: 2, cha: 4,
        attacks: [{ name: Fangs, bonus: 5, damage: 1d6+3, type: piercing, extra: 1d6, extra_type: poison }],
        powers: [{ name: Web, dc: 12, on_save: none, range: 30, condition: restrained, rounds: 2, limit: recharge }] }
  Barrow shade:
    icon: ghost
    flying: true
    darkvision: 12
    sheet:
      { max_hp: 24, ac: 12, initiative: 2, speed: 0, fly: 40, str: 3, dex: 15, cha: 14,
        resistances: "cold, nonmagical bludgeoning, nonmagical piercing, nonmagical slashing",
        immunities: "necrotic, poison, poisoned, prone, grappled", vulnerabilities: radiant,
        attacks: [{ name: Grave touch, bonus: 4, damage: 2d8, type: necrotic, magical: true }] }
  Hill brute:
    icon: ogre
    size: 2
    sheet:
      { max_hp: 52, ac: 12, initiative: -1, speed: 35, str: 19, dex: 8, con: 16, int: 6, wis: 8, cha: 6,
        attacks: [{ name: Gatepost, bonus: 6, damage: 2d6+4, type: bludgeoning, reach: 10 },
          { name: Rock, bonus: 6, damage: 1d10+4, type: bludgeoning, reach: 0, range: 30, long_range: 90 }] }
  Slate sentinel:
    icon: rock-golem
    size: 2
    sheet:
      { max_hp: 68, ac: 17, initiative: -2, speed: 20, attacks_per_action: 2, str: 20, dex: 6, con: 18, int: 3, cha: 1,
        resistances: "nonmagical piercing, nonmagical slashing", vulnerabilities: thunder,
        immunities: "poison, psychic, charmed, frightened, paralyzed, poisoned",
        attacks: [{ name: Fist, bonus: 7, damage: 1d10+5, type: bludgeoning }] }
  Cinder drake:
    icon: dragon-head
    size: 2
    darkvision: 12
    sheet:
      { max_hp: 85, ac: 16, initiative: 1, speed: 40, fly: 60, attacks_per_action: 3, str: 18, dex: 12, con: 17, cha: 13,
        immunities: fire, saves: [{ ability: dex, bonus: 4 }, { ability: con, bonus: 6 }],
        attacks: [{ name: Bite, bonus: 7, damage: 1d10+4, type: piercing, reach: 10, extra: 1d4, extra_type: fire,
            per_action: 1 },
          { name: Claw, bonus: 7, damage: 1d6+4, type: slashing, per_action: 2 }],
        powers: [{ name: Cinder breath, dc: 14, damage: 7d6, type: fire, shape: cone, feet: 30, limit: recharge }] }
