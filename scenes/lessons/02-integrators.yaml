title: Integrators on a spring
notes: Three ways to turn an acceleration into motion, and what each does to energy.
world: {gravity: [0, 0, 0], solver: sequential-impulse, substeps: 1, sleep: false}
camera: {position: [0, 2.6, 8], target: [-0.8, 0.8, 0]}
view: &start {paused: true, select: block, panels: [plots], plots: [energy], compare: []}

bodies:
  - {name: ground, shape: plane, mask: []}
  - {name: post, type: static, shape: box, size: [0.2, 1.6, 1], position: [-4.1, 0.8, 0], mask: []}
  - {name: block, shape: box, size: 0.6, position: [0.5, 1, 0], mass: 1, color: orange}
joints:
  # k = 4 pi^2 gives w = sqrt(k / m) = 2 pi, and so a period of 1 s.
  - {type: spring, a: block, anchor_b: [-4, 1, 0], length: 4, stiffness: 39.478418}

lesson:
  source: src/physics/solver/integrators/semi_implicit_euler.c
  steps:
    - title: Predict
      text: >-
        This spring has a period of 1 s and no damping, so its energy should never change. The
        obvious update is x += h v, then v += h a, with a step h of 1/60 s. Will the amplitude
        shrink, stay the same or grow?
      restart: true
      view: *start
    - title: Explicit Euler
      text: >-
        The amplitude grows without limit. Each step follows the tangent and lands outside the true
        path, which multiplies the energy by 1 + (ωh)². A smaller step only slows that growth.
      set: &explicit [integrator=explicit]
      view: &running {<<: *start, paused: false}
    - title: Swap two lines
      text: >-
        Semi-implicit Euler does v += h a first, and moves with the new v. The energy now oscillates
        by 5% but never drifts, at no extra cost. Nearly every game uses it.
      restart: true
      view: *running
    - title: Runge-Kutta
      text: >-
        RK4 evaluates the force four times in a step. Even at only 6 steps a second its period is
        accurate, but it loses a little energy in every step.
      set: &rk4 [integrator=rk4, rate=6]
      view: *running
    - title: Why
      text: >-
        The pink copy is semi-implicit Euler at the same 6 Hz. Its period is too short, but its
        amplitude never decays. Euler's error halves when the step does, and RK4's falls
        sixteenfold. To see a table of the errors, run this with each integrator:


        topple run lessons/02-integrators --set integrator=rk4 --sweep rate=12,24,48,96
      set: *rk4
      view: {<<: *running, plots: [velocity], compare: [integrator=semi-implicit]}

expect:
  - {label: Period, formula: 2π √(m/k), body: block, measure: period, at: 4, x: 1, within: 0.005}
  - {label: Highest energy, formula: E₀ / (1 - ωh/2), measure: max, at: 4, energy: 5.207,
     within: 0.01}
  - {label: Position at 2.25 s, formula: A cos ωt, body: block, at: 2.25, x: 0, within: 0.04}
  - {label: Energy gain in 3 s, formula: (1 + (ωh)²)¹⁸⁰, measure: ratio, at: 3, energy: 7.121,
     set: *explicit}
  - {label: Energy kept by RK4 in 3 s, formula: (1 - (ωh)⁶/72 + (ωh)⁸/576)¹⁸, measure: ratio, at: 3,
     energy: 0.7507, set: *rk4}
