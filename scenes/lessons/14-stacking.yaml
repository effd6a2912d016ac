title: Stacking
notes: Why a plain stack of boxes is the hardest test of a solver.
world: {solver: sequential-impulse, iterations: 4, substeps: 4, warm_start: false, sleep: false}
camera: {position: [4, 4, 11], target: [0, 2.6, 0]}
view: &start {paused: true, select: top, panels: [], plots: [], overlays: []}

parameters:
  m: {value: 1, min: 1, max: 5, step: 0.5, label: Mass of a crate m, unit: kg}
templates:
  # The locks keep the stack from falling over, so that you can see it sag.
  - &crate {shape: box, size: [1, 0.5, 1], mass: =m, lock: [x, z, rx, ry, rz]}
bodies:
  - {name: ground, shape: plane}
  - {name: crate, <<: *crate, position: [0, 0.25, 0],
     repeat: {count: [1, 9, 1], step: [0, 0.5, 0], turn: 10}}
  - {name: top, <<: *crate, position: [0, 4.75, 0], color: orange}

lesson:
  source: src/physics/solver/reference/sequential_impulse.c
  steps:
    - title: Predict
      text: >-
        The solver corrects one contact at a time. Each correction disturbs the neighbouring
        contacts, so it iterates. Here it makes 4 iterations in a step, starting from zero impulses.
        Is that enough for ten crates?
      restart: true
      view: *start
    - title: Too few iterations
      text: >-
        No. The supporting impulse spreads slowly up the stack, so the upper crates are still
        falling when the step ends. They sink into one another until position correction makes up
        the difference.
      restart: true
      view: &running {<<: *start, paused: false, panels: [plots], plots: [height, residual]}
    - title: Warm starting
      text: >-
        There are still 4 iterations, but each step now starts from the last step's impulses. A
        stack needs the same impulses every time, so the solver converges over several steps and the
        sag disappears.
      set: &warm [warm_start=true]
      view: *running
    - title: A heavy top
      text: >-
        The top crate now has a mass of 100 kg. Each iteration passes on only about a hundredth of
        its weight, so it crushes the light ones before the impulses have built up, and then they
        throw it back.
      set: &heavy [warm_start=true, top.mass=100]
      view: *running
    - title: Why
      text: >-
        Small steps do more than iterations, since each starts from a smaller error. Topple's own
        solver takes sub-steps, and with 16 of them the same load holds. To see how the error falls
        with more iterations:


        topple run lessons/14-stacking --sweep iterations=4,16,64,256
      set: &soft [warm_start=true, top.mass=100, solver=soft-step, substeps=16]
      view: *running

expect:
  - {label: Height of the top, formula: well under 9.5 h, body: top, at: 3,
     y: {at_most: =crate.repeat.count.y * crate.size.y + top.size.y / 2 - 0.05},
     valid_if: =solver.sequential-impulse and iterations <= 4 and warm_start < 1,
     otherwise: it is for a few iterations from zero}
  - {label: Force on the ground, formula: 10 m g, body: ground, measure: mean, from: 3, at: 4,
     contact_force: =(crate.repeat.count.y * crate.mass + top.mass) * -gravity.y}
  - {label: Top of a warm stack, formula: 9.5 h, body: top, at: 3, within: 0.02, set: *warm,
     y: =crate.repeat.count.y * crate.size.y + top.size.y / 2}
  - {label: Lowest with 100 kg, formula: well under 9.5 h, body: top, measure: min, at: 3,
     y: {at_most: =crate.repeat.count.y * crate.size.y + top.size.y / 2 - 0.25}, set: *heavy,
     valid_if: =solver.sequential-impulse and iterations <= 4,
     otherwise: it is for a few iterations}
  - {label: Top with sub-steps, formula: 9.5 h, body: top, at: 3, within: 0.02, set: *soft,
     y: =crate.repeat.count.y * crate.size.y + top.size.y / 2}
