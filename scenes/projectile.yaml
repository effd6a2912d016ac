title: A projectile, with and without air
notes: >-
  The blue ball flies in a vacuum, along a parabola. The red one is thrown in the same way through
  air, whose drag grows with the square of its speed: it falls short, and comes down more steeply than
  it went up. The gold one is thrown straight up through air, which has an exact answer.
camera: {position: [6.5, 5, 25], target: [6.5, 3.4, 0]}
view: {overlays: [trails]}
parameters:
  v: {value: 14, min: 5, max: 16, step: 0.5, label: Speed, unit: m/s}
  angle: {value: 50, min: 20, max: 80, step: 1, label: Angle, unit: °}
  m: {value: 1.2, min: 0.5, max: 5, step: 0.1, label: Mass, unit: kg}
templates:
  ball: &ball {shape: sphere, radius: 0.25, mass: =m, rolling_friction: 0.8, friction: 2,
               velocity: [=v * cos(rad(angle)), =v * sin(rad(angle)), 0]}
bodies:
  - {name: ground, shape: plane}
  - {<<: *ball, name: ideal, position: [0, 0.25, -0.4], color: blue}
  - {<<: *ball, name: real, position: [0, 0.25, 0.4], color: red}
  - {<<: *ball, name: upright, position: [-1.5, 0.25, 0], velocity: [0, =v, 0], color: gold}
forces:
  - {type: air, body: real}
  - {name: air, type: air, body: upright}
expect:
  - {label: height in a vacuum, formula: vy² / 2g, body: ideal, measure: max, at: 2,
     y: =ideal.position.y + ideal.velocity.y^2 / (2 * -gravity.y), within: 0.005}
  - {label: range in a vacuum, formula: v² sin 2θ / g, body: ideal, at: =2 * ideal.velocity.y / -gravity.y,
     x: =2 * ideal.velocity.x * ideal.velocity.y / -gravity.y, within: =ideal.velocity.x / rate}
  - {label: air shortens the range, body: real, at: =2 * real.velocity.y / -gravity.y,
     x: {at_most: =0.98 * 2 * real.velocity.x * real.velocity.y / -gravity.y}}
  # With c = ½ ρ drag π r², and the weight W less the buoyancy of the air.
  - {label: height in air, formula: (m / 2c) ln(1 + c v² / W), body: upright, measure: max, at: 2, within: 0.005,
     y: =upright.position.y + upright.mass / (air.density * upright.drag * pi * upright.radius^2)
        * ln(1 + air.density * upright.drag * pi * upright.radius^2 * upright.velocity.y^2 / 2
                 / (-gravity.y * upright.mass * (1 - air.density / upright.density)))}
