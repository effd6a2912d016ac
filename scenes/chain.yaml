title: Chain and wrecking ball
notes: >-
  Eleven 2 kg links on ball joints swing a 150 kg weight into a wall. A heavy weight on a light chain
  is hard for a solver: choose sequential impulses and watch the chain stretch.
camera: {position: [6.5, 5, 13], target: [0.3, 3.5, 0]}
bodies:
  - {name: ground, shape: plane}
  - {name: beam, type: static, shape: box, size: [0.3, 0.3, 3.3], position: [0, 7.3, -1.35], color: darkgray}
  - {name: mast, type: static, shape: box, size: [0.3, 7.15, 0.3], position: [0, 3.575, -2.85], color: darkgray}
  - {name: link, shape: capsule, radius: 0.08, length: 0.36, mass: 2, position: [0.25, 7, 0],
     rotation: [0, 0, 90], color: silver, repeat: {count: [11, 1, 1], step: [0.5, 0, 0], join: {type: ball}}}
  - {name: weight, shape: sphere, radius: 0.6, mass: 150, position: [6.1, 7, 0], color: red}
  - {name: brick, shape: box, size: [0.5, 0.5, 0.8], mass: 6, position: [-2.5, 0.25, -2.05], color: gold,
     repeat: {count: [1, 6, 6], step: [0, 0.5, 0.82], pattern: pyramid}}
joints:
  - {type: ball, a: link.0, anchor: [0, 7, 0]}
  - {type: ball, a: weight, b: link.10, anchor: [5.5, 7, 0]}
expect:
  - {label: lowest point of the weight, formula: pivot height − length, body: weight, measure: min, at: 1.6,
     y: =link.position.y - weight.position.x, within: 0.12}
