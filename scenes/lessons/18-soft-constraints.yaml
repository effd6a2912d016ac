title: Soft constraints
notes: Each contact is a stiff spring, and shorter sub-steps allow a stiffer one.
world: {rate: 20, substeps: 1, sleep: false}
camera: {position: [0, 1.7, 7], target: [0, 1.4, 0]}
view: &start {paused: true, select: top, panels: [], plots: [], overlays: []}

parameters:
  m: {value: 1, min: 0.5, max: 2, step: 0.1, label: Top mass m, unit: kg}
templates:
  # The locks keep the column from falling over.
  - &ball {shape: sphere, radius: 0.5, mass: 1, lock: [x, z], color: teal}
bodies:
  - {name: ground, shape: plane}
  - {name: ball, <<: *ball, position: [-1, 0.5, 0], color: purple}
  - {name: bottom, <<: *ball, position: [1, 0.5, 0]}
  - {name: middle, <<: *ball, position: [1, 1.5, 0]}
  - {name: top, <<: *ball, position: [1, 2.5, 0], mass: =m, color: orange}

lesson:
  source: src/physics/solver/soft_step/soft_step.c
  steps:
    - title: Predict
      text: >-
        The default solver treats each contact as a damped spring. Here it takes only 20 steps a
        second, which makes the springs soft enough to see. Will the orange ball come down by more
        or by less than three times as much as the purple one?
      restart: true
      view: *start
    - title: See
      text: >-
        It comes down by more than ten times as much. It stands on three springs, and the lower
        ones carry several balls. Each spring's angular frequency ω is about one radian in a
        sub-step, since a stiffer one would make the column shake.
      restart: true
      view: &running {<<: *start, paused: false, panels: [plots], plots: [height]}
    - title: A heavy ball
      text: >-
        The purple ball now has a mass of 1,000 kg, and sinks exactly as far as before. A spring's
        stiffness is m ω², so it grows with the mass. What does harm is a heavy body on a light one:
        try the slider.
      set: &heavy [ball.mass=1000]
      view: {<<: *running, select: ball}
    - title: Why
      text: >-
        Each step is now cut into 4 sub-steps. So ω is 4 times as high, the springs are 16 times as
        stiff, and the sag is a sixteenth. Normally each island chooses its own number. To see the
        sag fall:


        topple run lessons/18-soft-constraints --sweep substeps=1,2,4,8
      set: &fine [substeps=4]
      view: *running

# The solver's springs turn by 1.257 radians in a sub-step against the ground, and by 1.1 between balls.
expect:
  - &sink
    label: Purple ball's sag
    formula: -g / ω²
    body: ball
    measure: change
    at: 10
    y: =gravity.y / (1.257 * rate * substeps)^2
    valid_if: =solver.soft-step and substeps > 0
    otherwise: it is for the soft step with a set number of sub-steps
  - &column
    <<: *sink
    label: Orange ball's sag
    formula: the sum of -F / m ω²
    body: top
    y: =gravity.y / (rate * substeps)^2 * ((bottom.mass + middle.mass + top.mass) / bottom.mass / 1.257^2
      + ((middle.mass + top.mass) * (1 / bottom.mass + 1 / middle.mass)
      + top.mass * (1 / middle.mass + 1 / top.mass)) / 1.1^2)
  - {<<: *sink, label: Sag of 1000 kg, set: *heavy}
  - {<<: *column, label: Sag with 4 sub-steps, set: *fine}
