# At power 3 it costs Ada 3 hit points, and deals the same 3d6 to all that it catches.
format: 1
id: blood
name: Blood magic
sheet:
  Body: { hp: { track: 20, label: Hit points } }
actions:
  blast:
    verb: Cast
    range: 60
    area: { shape: radius, feet: 10 }
    cost: action
    ask: { power: { number: 1, min: 1, max: 5 } }
    refuse: { That would kill you.: hp <= power }
    amount:
      Damage: repeat(power, d6)
    results:
      Burned: { do: [{ harm: amount }] }
    do: [{ change: { hp: -power } }]
heroes: { Ada: {} }
monsters: { Orc: {} }
