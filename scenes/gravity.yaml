title: A gravity for each body
notes: >-
  The same drop on the Moon, Mars, Earth and Jupiter. The balloons have gravity that points up, and
  pull on their strings. Select a body to change its own gravity.
camera: {position: [1, 3.6, 11.5], target: [0.3, 2.6, 0]}
view: {overlays: [names]}
templates:
  ball: &ball {shape: sphere, radius: 0.4, restitution: 0.9}
  balloon: &balloon {shape: sphere, radius: 0.4, mass: 0.1, gravity: [0, 5, 0], damping: 0.8}
bodies:
  - {name: ground, shape: plane}
  - {<<: *ball, name: Moon, gravity: [0, -1.62, 0], position: [-4, 5, 0], color: silver}
  - {<<: *ball, name: Mars, gravity: [0, -3.71, 0], position: [-2.4, 5, 0], color: red}
  - {<<: *ball, name: Earth, position: [-0.8, 5, 0], color: blue}
  - {<<: *ball, name: Jupiter, gravity: [0, -24.79, 0], position: [0.8, 5, 0], color: tan}
  - {name: parcel, shape: box, size: 0.5, mass: 1, position: [3.6, 0.25, 0], color: brown}
  - {<<: *balloon, name: pink, position: [2.8, 1.5, 0.3], color: pink}
  - {<<: *balloon, name: yellow, position: [4.4, 1.5, 0], color: yellow}
joints:
  - {type: rope, a: pink, b: parcel, anchor: [2.8, 1.1, 0.3], anchor_b: [3.6, 0.5, 0], length: 2}
  - {type: rope, a: yellow, b: parcel, anchor: [4.4, 1.1, 0], anchor_b: [3.6, 0.5, 0], length: 2.6}
expect:
  - {formula: h − g t² / 2, body: Moon, at: 1,
     y: =Moon.position.y + Moon.gravity.y / 2,
     valid_if: =Moon.position.y + Moon.gravity.y / 2 > Moon.radius, otherwise: the ball lands sooner, within: 0.01}
  - {formula: h − g t² / 2, body: Mars, at: 1,
     y: =Mars.position.y + Mars.gravity.y / 2,
     valid_if: =Mars.position.y + Mars.gravity.y / 2 > Mars.radius, otherwise: the ball lands sooner, within: 0.01}
