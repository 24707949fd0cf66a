# Three dice show at least one 5 or 6 on 19 of 27 throws.
format: 1
id: pool
name: A pool
sheet:
  Body: { dice: { number: 2, min: 1, max: 10 }, defend: 0, hp: { track: 8 } }
actions:
  attack:
    range: short
    cost: action
    roll:
      Successes: repeat(dice - cover, d6 >= 5)
    against: { Defence: target.defend }
    results:
      Hit: { when: margin > 0, do: [{ harm: margin }] }
      Miss:
heroes: { Ada: { sheet: { dice: 3 } } }
monsters: { Orc: {} }
