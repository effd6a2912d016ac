title: Conveyor belts
notes: >-
  A crate that is set down on a belt slips until friction has brought it up to the belt's speed. A
  ball ends up rolling, at only 2/7 of that speed. The sloping belt lifts a parcel, because its
  friction is above tan θ.
camera: {position: [1.5, 5, 10.5], target: [0.6, 0.6, 0]}
parameters:
  speed: {value: 1.5, min: 0.5, max: 2.5}   # m/s
  mu: {value: 0.3, min: 0.2, max: 0.8}
templates:
  belt: &belt {type: static, shape: box, size: [9, 0.3, 1.2], surface_velocity: [=speed, 0, 0], friction: =mu}
bodies:
  - {name: ground, shape: plane}
  - {<<: *belt, name: belt, position: [0, 0.5, 2]}
  - {name: crate, shape: box, size: [0.7, 0.4, 0.7], position: [-3.5, 0.85, 2], friction: =mu, color: orange}
  - {<<: *belt, name: second, position: [0, 0.5, 0]}
  - {name: ball, shape: sphere, radius: 0.3, position: [-3.5, 0.95, 0], friction: =mu, color: red}
  - {<<: *belt, name: lift, position: [0, 1.35, -2], rotation: [0, 0, 15], friction: 0.7}
  - {name: parcel, shape: box, size: [0.6, 0.3, 0.6], relative_to: lift, position: [-3.5, 0.3, 0], friction: 0.7,
     color: teal}
expect:
  - {label: the crate speeds up at, formula: μ g, body: crate, measure: rate, at: 0.05,
     vx: =-gravity.y * sqrt(belt.friction * crate.friction)}
  - {label: it falls behind the belt, formula: v t − v² / 2 μ g, body: crate, measure: change, at: 2,
     x: =2 * belt.surface_velocity.x + belt.surface_velocity.x^2 / (2 * gravity.y * sqrt(belt.friction * crate.friction))}
  - {label: the ball rolls along at, formula: 2 v / 7, body: ball, at: 2, vx: =2 / 7 * second.surface_velocity.x}
  - {label: the parcel rises at, formula: v sin θ, body: parcel, at: 2,
     vy: =lift.surface_velocity.x * sin(rad(lift.rotation.z)),
     valid_if: =sqrt(lift.friction * parcel.friction) > tan(rad(lift.rotation.z)), otherwise: the parcel slides back}
