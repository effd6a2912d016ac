title: Inertia and tumbling
notes: The distribution of a body's mass decides how it rotates.
camera: &box {position: [2, 3, 5], target: [0, 2, 0]}
view: &start {paused: true, select: box, panels: [], plots: [], overlays: []}

parameters:
  m: {value: 12, min: 1, max: 20, step: 1, label: Box's mass m, unit: kg}
  d: {value: 0.2, min: 0.1, max: 0.3, label: Ball's offset d, unit: m}
bodies:
  - {name: ground, shape: plane}
  # For 12 kg, m (b^2 + c^2) / 12 gives moments of 1.04, 2.6 and 3.56 kg m^2 about x, y and z.
  - {name: box, shape: box, size: [1.6, 1, 0.2], position: [0, 2, 0], mass: =m, gravity: [0, 0, 0],
     angular_velocity: [0.02, 4, 0.02], color: orange}
  - {name: toy, shape: sphere, radius: 0.5, position: [-8, 0.5, 0], mass: 1,
     center_of_mass: [0, =-d, 0], color: teal}

lesson:
  source: src/physics/shapes/box.c
  steps:
    - title: Predict
      text: >-
        This weightless box is easiest to turn about its long axis, and hardest about its short one.
        It will be spun about each of its three axes, with a slight wobble. Will all three spins
        last?
      restart: true
      view: *start
      camera: *box
    - title: The short axis
      text: About the axis of greatest inertia the spin is steady, as with a flying disc.
      set: &short [box.angular_velocity.y=0.02, box.angular_velocity.z=4]
      view: &running {<<: *start, paused: false, panels: [plots],
                      plots: [angular-velocity, angular-momentum]}
      camera: *box
    - title: The long axis
      text: >-
        About the axis of least inertia it is steady too, as with a rugby ball. One axis is left.
      set: &long [box.angular_velocity.x=4, box.angular_velocity.y=0.02]
      view: *running
      camera: *box
    - title: The middle axis
      text: >-
        The box flips over, again and again, with nothing touching it. The angular momentum L = I ω
        stays fixed. But I turns with the box, so ω has to change, and about the intermediate axis a
        small wobble grows exponentially.
      restart: true
      view: *running
      camera: *box
    - title: Why
      text: >-
        The flip comes from the gyroscopic term of Euler's equations, ω × I ω. Many games leave it
        out, as this run does. Now ω never changes, and the box never flips.
      set: &plain [gyroscopic=false]
      view: *running
      camera: *box
    - title: The centre of mass
      text: >-
        Gravity pulls at the centre of mass, which in this ball is d = 0.2 m below the middle. Any
        tilt raises it, so the ball rocks back like a pendulum.
      set: &rocking [toy.rotation.z=10]
      view: {<<: *start, paused: false, select: toy, overlays: [centers]}
      camera: {position: [-8, 1, 3], target: [-8, 0.5, 0]}

expect:
  - {label: Greatest tilt, formula: a full flip, body: box, measure: max, at: 6, tilt: 180,
     within: 3, valid_if: =gyroscopic and box.size.x > box.size.y and box.size.y > box.size.z,
     otherwise: it needs the gyroscopic term and a spin about the middle axis}
  - {label: Angular momentum, formula: I ω, body: box, at: 6,
     angular_momentum_y: =box.mass * (box.size.x^2 + box.size.z^2) / 12 * box.angular_velocity.y}
  - {label: Energy about the short axis, formula: I ω² / 2, body: box, at: 3, set: *short,
     kinetic: =box.mass * (box.size.x^2 + box.size.y^2) / 12 * box.angular_velocity.z^2 / 2}
  - {label: Energy about the long axis, formula: I ω² / 2, body: box, at: 3, set: *long,
     kinetic: =box.mass * (box.size.y^2 + box.size.z^2) / 12 * box.angular_velocity.x^2 / 2}
  - {label: Tilt without the term, formula: 2 × wobble / spin, body: box, measure: max, at: 6,
     tilt: "=deg(2 * hypot(box.angular_velocity.x, box.angular_velocity.z) / box.angular_velocity.y)",
     within: 0.05, set: *plain}
  - label: Period of small rocking
    formula: 2π √((I + m (r - d)²) / m g d)
    body: toy
    measure: period
    at: =1 / -toy.center_of_mass.y # long enough for two peaks
    x: =2 * pi * sqrt((2/5 * toy.radius^2 + (toy.radius + toy.center_of_mass.y)^2)
      / (gravity.y * toy.center_of_mass.y))
    within: 0.03
    set: *rocking
