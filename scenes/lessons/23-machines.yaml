title: Machines
notes: A machine that divides a distance by n multiplies a force by n.
world: {sleep: false}
camera: &both {position: [0.8, 2.2, 7.5], target: [0.4, 1.8, 0]}
view: &start {paused: true, speed: 0.5, select: load}

parameters:
  n: {value: 3, min: 1, max: 5, step: 1, label: Strands n}
  m: {value: 2, min: 1.7, max: 4, step: 0.1, label: Small mass m, unit: kg}
templates:
  - &disc {shape: cylinder, length: 0.1, rotation: [90, 0, 0]}
bodies:
  - {name: ground, shape: plane}
  - {name: beam, type: static, shape: box, size: [2, 0.1, 0.1], position: [-1.2, 3.6, -0.15]}
  - {name: weight, shape: box, size: 0.25, mass: =m, position: [-1.8, 1.5, 0], color: orange}
  - {name: load, shape: box, size: 0.45, mass: 5, position: [-0.6, 1, 0], color: teal}
  - {name: small, <<: *disc, radius: 0.2, mass: 1, position: [1, 1.5, 0], mask: [], color: orange}
  - {name: large, <<: *disc, radius: 0.6, mass: 9, position: [1.8, 1.5, 0], mask: [], color: teal}
joints:
  - {name: rope, type: pulley, a: weight, b: load, via: [[-1.8, 3.6, 0], [-0.6, 3.6, 0]], ratio: =n}
  - {name: input, type: hinge, a: small, axis: [0, 0, 1]}
  - {name: output, type: hinge, a: large, axis: [0, 0, 1]}
  - {name: teeth, type: gear, joint_a: input, joint_b: output, ratio: 3}
forces:
  - {name: drive, type: push, body: small, torque: [0, 0, 0.4], until: 2}

lesson:
  source: src/physics/joints/pulley.c
  steps:
    - title: Predict
      text: >-
        The orange weight, of 2 kg, hangs from one end of a rope. The teal load, of M = 5 kg, hangs
        from three strands of the same rope. Which will go up?
      restart: true
      view: *start
      camera: *both
    - title: See
      text: >-
        The load does. Each strand pulls on it with the rope's whole tension. The price is distance:
        the weight comes down three times as far as the load goes up, so no work is gained.
      restart: true
      view: &running {<<: *start, paused: false}
      camera: *both
    - title: One strand
      text: >-
        With one strand this is Atwood's machine. The difference of the two weights drives it, and
        the sum of the two masses resists.
      set: &atwood [parameters.n=1]
      view: *running
      camera: *both
    - title: Why
      text: >-
        Gears do the same for turning. The large wheel turns a third as fast as the small one, and
        gets three times the torque. So the small one feels only a ninth of its inertia. To the
        solver, a tackle and a pair of gears are the same row, with the Jacobian [1, n].
      restart: true
      view: {<<: *running, speed: 1, select: small}
      camera: {position: [1.6, 1.8, 3.6], target: [1.5, 1.5, 0]}

expect:
  - &lift
    label: Load's acceleration
    formula: g (n m - M) / (n² m + M)
    body: load
    measure: rate
    at: 0.4
    vy: =-gravity.y * (rope.ratio * weight.mass - load.mass) / (rope.ratio^2 * weight.mass + load.mass)
  - {label: Tension, formula: g m M (n + 1) / (n² m + M), joint: rope, at: 0.4,
     force: =-gravity.y * weight.mass * load.mass * (rope.ratio + 1) / (rope.ratio^2 * weight.mass + load.mass)}
  - {label: Small gear's acceleration, formula: τ / (I₁ + I₂/n²), body: small, measure: rate, at: 1,
     wz: =2 * drive.torque.z / (small.mass * small.radius^2 + large.mass * (large.radius / teeth.ratio)^2)}
  - {<<: *lift, label: With one strand, formula: g (m - M) / (m + M), set: *atwood}
