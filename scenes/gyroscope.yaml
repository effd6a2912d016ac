title: Gyroscope
notes: >-
  A spinning wheel rests on a ball joint at one end of its axle. Gravity's torque does not tip it
  but turns its angular momentum, so it precesses. Stop the spin in the inspector and it drops.
world: {sleep: false}
camera: {position: [2.2, 2.1, 2.3], target: [0, 1.15, 0]}
bodies:
  - {name: ground, shape: plane}
  - {name: stand, type: static, shape: capsule, radius: 0.04, length: 1.4, position: [0, 0.7, 0], color: darkgray}
  - name: wheel
    shape: compound
    position: [0.4, 1.45, 0]
    rotation: [0, 0, -90]
    velocity: [0, 0, -0.3139]
    angular_velocity: [40, 0.7848, 0]
    color: gold
    parts:
      - {shape: cylinder, radius: 0.5, length: 0.1}
      - {shape: cylinder, radius: 0.02, length: 0.8}
joints:
  - {type: ball, a: wheel, b: stand, anchor: [0, 1.45, 0]}
expect:
  - {label: time for one circle, formula: 2π I ω / m g r, body: wheel, measure: period, at: 16,
     z: =2 * pi * wheel.parts.0.radius^2 / 2 * wheel.angular_velocity.x / (-gravity.y * wheel.position.x), within: 0.3}
