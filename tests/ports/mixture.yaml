title: A little of everything
notes: Every shape and every joint, placed at angles and in motion, for the stored hashes.
world: {sleep: false}
templates:
  link: &link {shape: box, size: [0.6, 0.2, 0.3], rotation: [10, 25, 5], angular_velocity: [3, 1, -2]}
  loose: &loose {rotation: [35, 10, 20], damping: 0.1, angular_damping: 0.3, restitution: 0.3,
                 repeat: {count: [2, 1, 1], step: [1.2, 0, 0], turn: 40, jitter: 0.05}}
bodies:
  - {shape: plane}
  - {shape: mesh, file: "bundled:meshes/ring.gltf", position: [0, 0.3, 0], rotation: [0, 15, 5]}
  - {<<: *loose, shape: sphere, radius: 0.3, position: [0, 1, 0], rolling_friction: 0.02}
  - {<<: *loose, shape: box, size: [0.7, 0.3, 0.5], position: [0, 1.8, 0]}
  - {<<: *loose, shape: capsule, radius: 0.15, length: 0.5, position: [0, 2.6, 0]}
  - {<<: *loose, shape: cylinder, radius: 0.3, length: 0.3, position: [0, 3.4, 0]}
  - {<<: *loose, shape: hull, file: "bundled:meshes/gem.stl", scale: 0.6, position: [0, 4.2, 0]}
  - {<<: *loose, shape: hull, file: "bundled:meshes/bowl.obj", scale: 0.12, position: [0, 0.8, 3]}
  - {<<: *loose, shape: compound, position: [0, 5, 0],
     parts: [{shape: box, size: 0.3}, {shape: sphere, radius: 0.2, position: [0.3, 0.1, 0]}]}
  - {name: bullet, shape: sphere, radius: 0.05, position: [-20, 1.8, 0], velocity: [200, 0, 0]}
  - {<<: *link, name: link, position: [5, 3, 0], repeat: {count: [9, 1, 1], step: [0.8, 0, 0]}}
joints:
  - {type: ball, a: link.0, anchor: [4.6, 3, 0]}
  - {type: hinge, a: link.1, b: link.0, axis: [0, 1, 2], motor: {speed: 2, max_force: 20}}
  - {type: slider, a: link.2, b: link.1, axis: [1, 0.2, 0]}
  - {type: cone-twist, a: link.3, b: link.2}
  - {type: six-dof, a: link.4, b: link.3, axes: {y: [-0.2, 0], rx: [-12, 12], rz: [-20, 5]}}
  - {type: distance, a: link.5, b: link.4}
  - {type: rope, a: link.6, b: link.5}
  - {type: spring, a: link.7, b: link.6}
  - {type: fixed, a: link.8, b: link.7}
