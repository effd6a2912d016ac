title: Soft bodies of every kind
notes: They meet each other, rigid bodies, a joint and the wind, for the stored hashes.
bodies:
  - {shape: plane}
  - {name: ball, shape: sphere, radius: 0.15, mass: 2, position: [0.1, 1.3, 0.1], velocity: [0, -2, 0]}
  - {name: arm, shape: box, size: [0.6, 0.05, 0.05], position: [1.3, 1, 0]}
joints:
  - {type: hinge, a: arm, anchor: [1, 1, 0], axis: [0, 0, 1]}
forces:
  - {type: air, wind: [3, 0, 1]}
soft:
  - {type: solid, size: 0.4, cells: 2, position: [0, 0.3, 0], rotation: [10, 20, 5]}
  - {type: cloth, size: 1, cells: 6, position: [0, 0.7, 0], young: 1.0e+6, break_strain: 0.2}
  - {type: balloon, radius: 0.15, cells: 2, thickness: 0.005, young: 1.0e+6, position: [-0.3, 1, 0]}
  - {type: cable, from: [1.6, 1, 0], to: [2.2, 1, 0], segments: 6, young: 1.0e+7,
     pins: [{within: [[1.59, 0.9, -0.1], [1.61, 1.1, 0.1]], body: arm}]}
