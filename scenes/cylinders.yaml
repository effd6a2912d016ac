title: Cylinders
notes: >-
  A race down a 10° slope. Mass and radius make no difference, only how the mass is distributed: the
  ball always beats the cylinders, and the cylinders tie. The barrels stand still on their caps.
camera: {position: [-3, 6, 12], target: [0, 0.6, 0]}
bodies:
  - {name: ground, shape: plane}
  - {name: ramp, type: static, shape: box, size: [9, 0.2, 4.5], position: [-2, 0.68, 0], rotation: [0, 0, -10], color: beige}
  - {name: prop, type: static, shape: box, size: [0.3, 1.26, 4.3], position: [-6.05, 0.63, 0], color: tan}
  - {name: drum, shape: cylinder, radius: 0.6, length: 1, relative_to: ramp, position: [-3.8, 0.7, -1.4],
     rotation: [90, 0, 0], color: blue}
  - {name: roller, shape: cylinder, radius: 0.25, length: 1, relative_to: ramp, position: [-3.8, 0.35, 0],
     rotation: [90, 0, 0], color: teal}
  - {name: ball, shape: sphere, radius: 0.4, relative_to: ramp, position: [-3.8, 0.5, 1.4], color: red}
  - {name: barrel, shape: cylinder, radius: 0.35, length: 0.8, density: 100, position: [5.5, 0.4, -1.5], color: gold,
     repeat: {count: [1, 4, 5], step: [0, 0.8, 0.75], pattern: pyramid}}
expect:
  - {formula: 2/3 g sin θ, body: drum, measure: rate, from: 0.5, at: 2.5,
     speed: =2/3 * -gravity.y * sin(rad(-ramp.rotation.z)), within: 0.01}
  - {formula: 2/3 g sin θ, body: roller, measure: rate, from: 0.5, at: 2.5,
     speed: =2/3 * -gravity.y * sin(rad(-ramp.rotation.z)), within: 0.01}
  - {formula: 5/7 g sin θ, body: ball, measure: rate, from: 0.5, at: 2.5,
     speed: =5/7 * -gravity.y * sin(rad(-ramp.rotation.z)), within: 0.01}
