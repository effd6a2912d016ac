title: Dominoes
notes: >-
  A ball starts a run that bends round and comes back. Each stretch is one entry of the file, placed
  relative to the last. Move a domino to break the run, or slow time down to watch them fall.
camera: {position: [-2.5, 7.5, 10.5], target: [1.2, 0, -0.8]}
templates:
  domino: &domino {shape: box, size: [0.15, 1, 0.55], friction: 0.35}
bodies:
  - {name: ground, shape: plane}
  - {<<: *domino, name: out, position: [-4, 0.5, 2], color: orange,
     repeat: {count: [12, 1, 1], step: [0.6, 0, 0]}}
  - {<<: *domino, name: bend, relative_to: out.11, position: [0.6, 0, 0], color: red,
     repeat: {count: [16, 1, 1], step: [0.6, 0, 0], turn: 12}}
  - {<<: *domino, name: back, relative_to: bend.15, position: [0.6, 0, 0], color: blue,
     repeat: {count: [12, 1, 1], step: [-0.6, 0, 0]}}
  - {name: ball, shape: sphere, radius: 0.2, position: [-5, 1, 2], velocity: [3.5, 0, 0],
     rolling_friction: 0.3, color: teal}
expect:
  - {label: the last domino lies flat, body: back.11, at: 14, tilt: 90, within: 2}
