title: Pendulum wave
notes: >-
  Twelve bobs on rods (distance joints). The lengths are such that in one minute the first swings 20
  times, the next 21, and so on. They drift through waves and pairs, and after 60 s line up again.
world: {sleep: false}
camera: {position: [4.6, 2.4, 3.6], target: [0.2, 1.45, 0]}
templates:
  bob: &bob {shape: sphere, radius: 0.12}
bodies:
  - {name: ground, shape: plane}
  - {name: beam, type: static, shape: box, size: [4.3, 0.1, 0.1], position: [0, 2.85, 0], color: tan}
  - {name: post, type: static, shape: box, size: [0.1, 2.8, 0.1], position: [-2.1, 1.4, 0], color: tan,
     repeat: {count: [2, 1, 1], step: [4.2, 0, 0]}}
  - {<<: *bob, name: bob1, position: [-1.65, 0.6992, 0.6826], color: red}
  - {<<: *bob, name: bob2, position: [-1.35, 0.8945, 0.6191], color: coral}
  - {<<: *bob, name: bob3, position: [-1.05, 1.0638, 0.5641], color: orange}
  - {<<: *bob, name: bob4, position: [-0.75, 1.2115, 0.5161], color: gold}
  - {<<: *bob, name: bob5, position: [-0.45, 1.3411, 0.474], color: yellow}
  - {<<: *bob, name: bob6, position: [-0.15, 1.4555, 0.4369], color: lime}
  - {<<: *bob, name: bob7, position: [0.15, 1.5569, 0.4039], color: green}
  - {<<: *bob, name: bob8, position: [0.45, 1.6473, 0.3745], color: teal}
  - {<<: *bob, name: bob9, position: [0.75, 1.7282, 0.3483], color: cyan}
  - {<<: *bob, name: bob10, position: [1.05, 1.8008, 0.3247], color: blue}
  - {<<: *bob, name: bob11, position: [1.35, 1.8663, 0.3034], color: indigo}
  - {<<: *bob, name: bob12, position: [1.65, 1.9256, 0.2841], color: purple}
joints:
  - {name: rod1, type: distance, a: bob1, anchor_b: [-1.65, 2.8, 0]}
  - {type: distance, a: bob2, anchor_b: [-1.35, 2.8, 0]}
  - {type: distance, a: bob3, anchor_b: [-1.05, 2.8, 0]}
  - {type: distance, a: bob4, anchor_b: [-0.75, 2.8, 0]}
  - {type: distance, a: bob5, anchor_b: [-0.45, 2.8, 0]}
  - {type: distance, a: bob6, anchor_b: [-0.15, 2.8, 0]}
  - {type: distance, a: bob7, anchor_b: [0.15, 2.8, 0]}
  - {type: distance, a: bob8, anchor_b: [0.45, 2.8, 0]}
  - {type: distance, a: bob9, anchor_b: [0.75, 2.8, 0]}
  - {type: distance, a: bob10, anchor_b: [1.05, 2.8, 0]}
  - {name: rod11, type: distance, a: bob11, anchor_b: [1.35, 2.8, 0]}
  - {type: distance, a: bob12, anchor_b: [1.65, 2.8, 0]}
expect:
  - {formula: 2π √(L/g) (1 + θ²/16), body: bob1, measure: period, at: 10,
     z: =2 * pi * sqrt(rod1.length / -gravity.y) * (1 + asin(bob1.position.z / rod1.length)^2 / 16), within: 0.01}
  - {formula: 2π √(L/g) (1 + θ²/16), body: bob11, measure: period, at: 10,
     z: =2 * pi * sqrt(rod11.length / -gravity.y) * (1 + asin(bob11.position.z / rod11.length)^2 / 16), within: 0.01}
