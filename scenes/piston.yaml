title: Crank and piston
notes: >-
  A motor on a hinge turns the crank, and a rod drives the piston along a slider: rotation becomes
  linear motion. The stroke is twice the crank's radius. Put something in the piston's way.
camera: {position: [2.8, 2.6, 6.2], target: [1.7, 1, 0]}
bodies:
  - {name: ground, shape: plane}
  - {name: stand, type: static, shape: box, size: [0.5, 1.5, 0.3], position: [0, 0.75, -0.35], color: darkgray}
  - {name: bed, type: static, shape: box, size: [2.6, 0.88, 0.9], position: [2.9, 0.44, 0.1], color: darkgray}
  - {name: crank, shape: cylinder, radius: 0.85, length: 0.2, mass: 20, position: [0, 1.2, -0.05],
     rotation: [90, 0, 0], color: gold}
  - {name: rod, shape: capsule, radius: 0.08, length: 2.4, mass: 3, position: [1.8, 1.2, 0.15],
     rotation: [0, 0, 90], color: silver}
  - {name: piston, shape: box, size: [0.8, 0.6, 0.6], mass: 5, position: [3.2, 1.2, 0.15], color: red}
  - {name: ball, shape: sphere, radius: 0.25, mass: 1, position: [3.9, 1.13, 0.15], rolling_friction: 0.05, color: blue}
joints:
  - {name: shaft, type: hinge, a: crank, axis: [0, 0, 1], motor: {speed: 3, max_force: 500}}
  - {name: pin, type: hinge, a: rod, b: crank, anchor: [0.6, 1.2, 0.15], axis: [0, 0, 1]}
  - {type: ball, a: rod, b: piston, anchor: [3, 1.2, 0.15]}
  - {name: bore, type: slider, a: piston, axis: [1, 0, 0]}
expect:
  - {label: stroke, formula: −2 r, joint: bore, measure: min, at: 5,
     length: =-2 * (pin.anchor.x - shaft.anchor.x), within: 0.01}
  - {formula: 2π / ω, body: piston, measure: period, from: 1, at: 7,
     x: =2 * pi / abs(shaft.motor.speed), within: 0.01}
