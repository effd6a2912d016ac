title: A curve ball
notes: >-
  Three footballs are kicked to the right of the goal. The white one has no spin and goes straight.
  The other two spin about the vertical, so the air pushes them sideways: the Magnus effect. The gold
  one has no drag, and seen from above its path is an arc of a circle. The red one has drag too.
camera: {position: [0.5, 3.2, 7], target: [0.5, 0.6, -9]}
view: {overlays: [trails], speed: 0.5}
parameters:
  spin: {value: 60, min: -80, max: 80, step: 1, label: Spin, unit: rad/s}
templates:
  ball: &ball {shape: sphere, radius: 0.11, mass: 0.43, lift: 1, restitution: 0.3, rolling_friction: 0.3,
               velocity: [3.2, 6, -20], angular_velocity: [0, =spin, 0]}
  bar: &bar {type: static, shape: cylinder, radius: 0.06, length: 2.44, color: white}
bodies:
  - {name: pitch, shape: plane, color: "#7fae6b"}
  - {<<: *bar, name: post, position: [-3.66, 1.22, -18], repeat: {count: [2, 1, 1], step: 7.32}}
  - {<<: *bar, name: crossbar, length: 7.44, position: [0, 2.44, -18], rotation: [0, 0, 90]}
  - {name: net, type: static, shape: box, size: [7.3, 2.4, 0.1], position: [0, 1.2, -19.5], color: "#55606e"}
  - {<<: *ball, name: straight, position: [1.3, 0.11, 0], angular_velocity: [0, 0, 0], color: white}
  - {<<: *ball, name: real, position: [0.8, 0.11, 0], color: red}
  - {<<: *ball, name: ideal, position: [0.3, 0.11, 0], drag: 0, color: gold}
forces:
  - {name: air, type: air}
expect:
  # The horizontal velocity turns at the steady rate Ω = ½ ρ lift π r³ ω / m = 3/8 lift ω ρ / density.
  - {label: the velocity turns steadily, formula: vx cos Ωt + vz sin Ωt, body: ideal, at: 0.8, within: 0.005,
     vx: =ideal.velocity.x * cos(0.8 * 3 / 8 * ideal.lift * ideal.angular_velocity.y * air.density / ideal.density)
        + ideal.velocity.z * sin(0.8 * 3 / 8 * ideal.lift * ideal.angular_velocity.y * air.density / ideal.density)}
  - {label: lift does no work, body: ideal, measure: ratio, at: 0.8, energy: 1, within: 0.0005}
  - {label: drag does, body: real, measure: ratio, at: 0.8, energy: {at_most: 0.9}}
