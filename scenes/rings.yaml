title: Rings
notes: >-
  What is drawn need not be what collides. Each ring is drawn from a glTF file (`visual`) but
  collides as eight capsules, and `scale` resizes both. Turn on the shapes overlay to see the capsules.
camera: {position: [3.5, 3.4, 5.5], target: [0, 0.9, 0]}
templates:
  ring: &ring
    shape: compound
    visual: meshes/ring.gltf
    parts:
      - &piece {shape: capsule, radius: 0.1, length: 0.4, position: [0.48, 0, 0], rotation: [90, 0, 0]}
      - {<<: *piece, position: [0.3394, 0, -0.3394], rotation: [90, 45, 0]}
      - {<<: *piece, position: [0, 0, -0.48], rotation: [90, 90, 0]}
      - {<<: *piece, position: [-0.3394, 0, -0.3394], rotation: [90, 135, 0]}
      - {<<: *piece, position: [-0.48, 0, 0], rotation: [90, 180, 0]}
      - {<<: *piece, position: [-0.3394, 0, 0.3394], rotation: [90, 225, 0]}
      - {<<: *piece, position: [0, 0, 0.48], rotation: [90, 270, 0]}
      - {<<: *piece, position: [0.3394, 0, 0.3394], rotation: [90, 315, 0]}
bodies:
  - {name: ground, shape: plane}
  - {name: post, type: static, shape: capsule, radius: 0.1, length: 1.8, position: [0, 0.9, 0], color: tan}
  - {<<: *ring, name: first, scale: 1.8, position: [0, 2.2, 0], color: blue}
  - {<<: *ring, name: second, scale: 1.55, position: [0, 3.2, 0], color: teal}
  - {<<: *ring, name: third, scale: 1.3, position: [0, 4.4, 0], color: yellow}
  - {<<: *ring, name: fourth, scale: 1.1, position: [0, 5.8, 0], color: orange}
  - {<<: *ring, name: fifth, scale: 0.9, position: [0, 7.4, 0], color: red}
  - {<<: *ring, name: spare, position: [2, 0.1, 0.3], color: purple}
expect:
  - {formula: scale × capsule radius, body: first, at: 3,
     y: =first.scale.y * first.parts.0.radius, within: 0.01}
