# Whoever Ada misses may strike back, once a round. Those that her flare catches burn on their next two turns.
format: 1
id: embers
name: Embers
sheet:
  Body:
    hp: { track: 12 }
    stress: { track: 6, start: 0 }
    flares: { track: 2 }
turn:
  budgets: { action: 1, reaction: 1 }
conditions:
  burning: { icon: flame }
  rattled: { icon: screaming, while: stress >= 4, disadvantage: melee }
actions:
  strike:
    range: melee
    cost: action
    tags: melee
    roll: { Die: d20 }
    results:
      Hit: { when: total >= 11, do: [{ harm: d6 }] }
      Miss: { do: [{ offer: melee, label: Riposte, if: not reacting }] }
  flare:
    verb: Throw
    range: 40
    area: { shape: radius, feet: 10 }
    cost: action
    refuse: { No flares are left.: flares = 0 }
    amount: { Fire: d6 }
    results:
      Caught: { do: [{ harm: amount }, { add: burning, rounds: 2 }] }
    do: [{ change: { flares: -1 } }]
triggers:
  turn_start: [{ if: burning, harm: d4 }]
  harmed: [{ change: { stress: 1 } }]
  rest: [{ set: { hp: 12, stress: 0, flares: 2 } }]
heroes: { Ada: {} }
monsters: { Orc: {} }
