title: Integrators on a spring
notes: Three ways to turn an acceleration into motion, and what each does to energy.
world: {gravity: [0, 0, 0], solver: sequential-impulse, substeps: 1, sleep: false}
camera: {position: [0, 2.6, 8], target: [-0.8, 0.8, 0]}
view: &start {paused: true, select: block, panels: [plots], plots: [energy], compare: []}

parameters:
  m: {value: 1, min: 0.5, max: 2, label: Mass m, unit: kg}
  # k = 4 pi^2 gives w = sqrt(k / m) = 2 pi, and so a period of 1 s.
  k: {value: 39.478418, min: 20, max: 80, label: Stiffness k, unit: N/m}
bodies:
  - {name: ground, shape: plane, mask: []}
  - {name: post, type: static, shape: box, size: [0.2, 1.6, 1], position: [-4.1, 0.8, 0], mask: []}
  - {name: block, shape: box, size: 0.6, position: [0.5, 1, 0], mass: =m, color: orange}
joints:
  - {name: spring, type: spring, a: block, anchor_b: [-4, 1, 0], length: 4, stiffness: =k}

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
  - label: Period
    formula: 2π √(m/k)
    body: block
    measure: period
    at: 4
    x: =2 * pi / sqrt(spring.stiffness / block.mass)
    within: 0.005
  - label: Highest energy
    formula: E₀ / (1 - ωh/2)
    measure: max
    at: 4
    energy: =spring.stiffness * (block.position.x - spring.anchor_b.x - spring.length)^2 / 2
      / (1 - sqrt(spring.stiffness / block.mass) / rate / 2)
    within: =spring.stiffness / 4000
    valid_if: =integrator.semi-implicit
    otherwise: it is that of semi-implicit Euler
  - label: Position at 2.25 s
    formula: A cos ωt
    body: block
    at: 2.25
    x: =(block.position.x - spring.anchor_b.x - spring.length)
      * cos(sqrt(spring.stiffness / block.mass) * 2.25) + spring.anchor_b.x + spring.length
    within: =0.4 * sqrt(spring.stiffness / block.mass) / rate # The phase is half a step ahead.
  - label: Energy gain in 3 s
    formula: (1 + (ωh)²)ⁿ
    measure: ratio
    at: 3
    energy: =(1 + spring.stiffness / block.mass / rate^2)^(3 * rate)
    valid_if: =(1 + spring.stiffness / block.mass / rate^2)^(3 * rate) < 60
    otherwise: the block swings past the post
    set: *explicit
  - label: Energy kept by RK4 in 3 s
    formula: (1 - (ωh)⁶/72 + (ωh)⁸/576)ⁿ
    measure: ratio
    at: 3
    energy: =(1 - (spring.stiffness / block.mass / rate^2)^3 / 72
      + (spring.stiffness / block.mass / rate^2)^4 / 576)^(3 * rate)
    set: *rk4
