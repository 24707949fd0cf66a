# With +1, Ada hits on 26 of 36 throws.
format: 1
id: three
name: Three results
sheet:
  Body: { hard: 0, hp: { track: 6 } }
actions:
  clash:
    range: melee
    cost: action
    roll: { Dice: 2d6, Hard: hard }
    results:
      Strong hit: { when: total >= 10, do: [{ harm: 2 }] }
      Weak hit: { when: total >= 7, do: [{ harm: 1 }, { harm: 1, to: me }] }
      Miss: { do: [{ harm: 2, to: me }] }
heroes: { Ada: { sheet: { hard: 1 } } }
monsters: { Orc: {} }
