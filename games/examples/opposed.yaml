# A d8 beats a d6 on 27 of 48 pairs.
format: 1
id: opposed
name: Opposed rolls
sheet:
  Body: { fight: [d6, d8, d10], hp: { track: 12 } }
actions:
  fight:
    range: melee
    cost: action
    roll: { Fight: fight }
    against: { Fight: target.fight }
    results:
      Wins: { when: margin > 0, do: [{ harm: margin }] }
      Loses:
heroes: { Ada: { sheet: { fight: d8 } } }
monsters: { Orc: {} }
