title: Jenga
notes: >-
  Eighteen layers of 75 × 15 × 25 mm blocks: the real size, which is small for a game engine. Drag a
  block out, or delete one, and lay it on top.
camera: {position: [0.32, 0.28, 0.42], target: [0, 0.135, 0]}
templates:
  along: &along {shape: box, size: [0.075, 0.015, 0.025], density: 600, friction: 0.4,
                 repeat: {count: [1, 1, 3], step: [0, 0, 0.0255]}}
  across: &across {<<: *along, rotation: [0, 90, 0], repeat: {count: [3, 1, 1], step: [0.0255, 0, 0]}}
bodies:
  - {name: table, shape: plane}
  - {<<: *along, name: layer1, position: [0, 0.0075, -0.0255], color: tan}
  - {<<: *across, name: layer2, position: [-0.0255, 0.0225, 0], color: "#c79a62"}
  - {<<: *along, name: layer3, position: [0, 0.0375, -0.0255], color: "#e0c398"}
  - {<<: *across, name: layer4, position: [-0.0255, 0.0525, 0], color: tan}
  - {<<: *along, name: layer5, position: [0, 0.0675, -0.0255], color: "#c79a62"}
  - {<<: *across, name: layer6, position: [-0.0255, 0.0825, 0], color: "#e0c398"}
  - {<<: *along, name: layer7, position: [0, 0.0975, -0.0255], color: tan}
  - {<<: *across, name: layer8, position: [-0.0255, 0.1125, 0], color: "#c79a62"}
  - {<<: *along, name: layer9, position: [0, 0.1275, -0.0255], color: "#e0c398"}
  - {<<: *across, name: layer10, position: [-0.0255, 0.1425, 0], color: tan}
  - {<<: *along, name: layer11, position: [0, 0.1575, -0.0255], color: "#c79a62"}
  - {<<: *across, name: layer12, position: [-0.0255, 0.1725, 0], color: "#e0c398"}
  - {<<: *along, name: layer13, position: [0, 0.1875, -0.0255], color: tan}
  - {<<: *across, name: layer14, position: [-0.0255, 0.2025, 0], color: "#c79a62"}
  - {<<: *along, name: layer15, position: [0, 0.2175, -0.0255], color: "#e0c398"}
  - {<<: *across, name: layer16, position: [-0.0255, 0.2325, 0], color: tan}
  - {<<: *along, name: layer17, position: [0, 0.2475, -0.0255], color: "#c79a62"}
  - {<<: *across, name: layer18, position: [-0.0255, 0.2625, 0], color: "#e0c398"}
expect:
  - {formula: 17.5 × 15 mm, body: layer18.1, at: 3,
     y: =17.5 * layer1.size.y, within: 0.002}
  - {body: layer18.1, at: 3, asleep: 1}
