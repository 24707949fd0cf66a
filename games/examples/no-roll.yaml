# Armor comes off the damage, and what is more than the hit points comes off Strength. A 9 takes all 6 of the orc's
# hit points, and 2 of its Strength.
format: 1
id: no-roll
name: No roll to hit
sheet:
  Body:
    hp: { track: 6 }
    strength: { track: 10 }
    armor: 1
    weapon: { dice: d6 }
harm:
  taken: amount - armor
  do:
    - change:
        hp: -amount
        strength: -max(0, amount - hp)
  down: strength = 0
actions:
  strike:
    range: melee
    cost: action
    amount: { Damage: weapon }
    results:
      Struck: { do: [{ harm: amount }] }
heroes: { Ada: { sheet: { weapon: d10 } } }
monsters: { Orc: {} }
