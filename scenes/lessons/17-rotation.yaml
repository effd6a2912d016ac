title: Rotation and quaternions
notes: The order of two turns matters, and a quaternion holds half of the angle.
world: {gravity: [0, 0, 0], sleep: false}
camera: &books {position: [1.5, 3.6, 7], target: [0, 1.5, 0]}
view: &start {paused: true, speed: 1, select: orange, overlays: []}

parameters:
  angle: {value: 90, min: 30, max: 150, step: 5, label: Second turn θ, unit: degrees}
  spin: {value: 90, min: 45, max: 180, step: 5, label: Cube's spin ω, unit: degrees/s}
templates:
  # A book has a ridge for its spine and a knob at one corner, so that no two poses look alike.
  - &book
    shape: compound
    mass: 1
    parts:
      - {shape: box, size: [1, 1.4, 0.2]}
      - {shape: capsule, radius: 0.16, length: 1.1, position: [-0.5, 0, 0]}
      - {shape: sphere, radius: 0.14, position: [0.3, 0.5, 0.15]}
  - &turn {type: hinge, limits: [0, =angle], motor: {speed: 1, max_force: 2}}
bodies:
  - {name: ground, shape: plane}
  - {name: orange, <<: *book, position: [-1.2, 1.5, 0], rotation: [90, 0, 0], color: orange}
  - {name: teal, <<: *book, position: [1.2, 1.5, 0], rotation: [0, 90, 0], color: teal}
  - {name: cube, shape: box, size: 1, position: [-12, 1.5, 0], mass: 1, color: purple,
     angular_velocity: [=rad(spin) / sqrt(3), =rad(spin) / sqrt(3), =rad(spin) / sqrt(3)]}
joints:
  - {name: about_y, <<: *turn, a: orange, axis: [0, 1, 0]}
  - {name: about_x, <<: *turn, a: teal, axis: [1, 0, 0]}

lesson:
  source: src/physics/base/vector.h
  steps:
    - title: Predict
      text: >-
        These two books began alike, upright and facing you. The orange one has been turned by 90°
        about x, and will now turn by 90° about y. The teal one has been turned about y, and will
        now turn about x. Will they end up alike?
      restart: true
      view: *start
      camera: *books
    - title: See
      text: >-
        No. One lies flat, and the other stands on its spine. So rotations do not add as vectors do.
        They multiply, as quaternions, and the product depends on the order: here its z has
        opposite signs.
      restart: true
      view: &running {<<: *start, paused: false}
      camera: *books
    - title: One axis
      text: >-
        Any two turns make a single turn about some axis. This cube spins about its diagonal. Each
        time that it has turned by 120°, it looks as it did, with x where y was. That is the same
        rotation as the teal book's two quarter turns.
      restart: true
      view: &cube {<<: *running, select: cube}
      camera: &near {position: [-10.5, 2.8, 4], target: [-12, 1.5, 0]}
    - title: Why
      text: >-
        A turn by θ about the unit axis u is stored as the quaternion with w = cos(θ/2) and
        (x, y, z) = u sin(θ/2). After one whole turn w is -1, and not 1. So a quaternion and its
        negative are the same rotation.
      restart: true
      view: *cube
      camera: *near

expect:
  - {label: Orange book's z, formula: -sin(θ/2) sin 45°, body: orange, at: 3, within: 0.005,
     qz: =-sin(rad(about_y.limits.high / 2)) * sin(rad(orange.rotation.x / 2))}
  - {label: Teal book's z, formula: sin(θ/2) sin 45°, body: teal, at: 3, within: 0.005,
     qz: =sin(rad(about_x.limits.high / 2)) * sin(rad(teal.rotation.y / 2))}
  - {label: Cube's w at 4 s, formula: cos(ω t / 2), body: cube, at: 4, within: 0.005,
     qw: "=cos(hypot(cube.angular_velocity.x, cube.angular_velocity.y, cube.angular_velocity.z) * 2)"}
