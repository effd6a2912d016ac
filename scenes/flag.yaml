title: A flag
notes: >-
  The air pushes on each triangle of the cloth. The flag flies when ½ ρ v² is large beside the weight
  of a square metre of it, and hangs when the wind drops.
parameters:
  wind: 8
camera: {position: [1.6, 3, 4.6], target: [0.6, 2.2, 0]}
bodies:
  - {name: ground, shape: plane}
  - {name: pole, type: static, shape: cylinder, radius: 0.025, length: 3.1, position: [-0.04, 1.55, 0]}
soft:
  - name: flag
    type: cloth
    size: [1.5, 1]
    cells: [18, 12]
    position: [0.75, 2.5, 0]
    rotation: [90, 0, 0]
    thickness: 0.0003
    density: 500
    young: 1.0e+7
    self_collision: false
    color: red
    pins:
      - within: [[-0.01, 1.9, -0.1], [0.01, 3.1, 0.1]]
forces:
  - {name: breeze, type: air, wind: [=wind, 0, =wind / 8]}
expect:
  - {label: it flies, formula: 90% of half its length, body: flag, measure: mean, from: 1, at: 2,
     x: {at_least: =0.9 * flag.size.x / 2},
     valid_if: =breeze.density * breeze.wind.x^2 / 2 > -20 * flag.density * flag.thickness * gravity.y,
     otherwise: the wind is too light to hold it out}
