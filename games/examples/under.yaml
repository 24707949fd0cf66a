# Ada hits 65% of the time, or 45% through a window.
format: 1
id: under
name: Rolling under
sheet:
  Body: { skill: { number: 40, min: 1, max: 99 }, hp: { track: 12 } }
actions:
  shoot:
    range: long
    cost: action
    roll: { Die: d100, Cover: 20 * cover }
    against: { Skill: skill - 10 * foes }
    results:
      Hit: { when: total <= defence, do: [{ harm: d6 }] }
      Miss:
heroes: { Ada: { sheet: { skill: 65 } } }
monsters: { Orc: {} }
