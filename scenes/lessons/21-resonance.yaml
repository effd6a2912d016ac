title: Oscillation and resonance
notes: A small push at the right frequency builds up a large swing.
world: {gravity: [0, 0, 0], sleep: false}
camera: {position: [-0.3, 0.8, 2.4], target: [-0.4, 0.25, 0]}
view: &start {paused: true, select: block, panels: [], plots: []}

parameters:
  f: {value: 1, min: 0.5, max: 2, step: 0.05, label: Frequency f, unit: Hz}
  zeta: {value: 0.1, min: 0.1, max: 0.5, step: 0.05, label: Damping ζ}
bodies:
  - {name: ground, shape: plane, mask: []}
  - {name: post, type: static, shape: box, size: [0.06, 0.5, 0.3], position: [-1.03, 0.25, 0], mask: []}
  - {name: block, shape: box, size: 0.2, position: [0, 0.25, 0], mass: 1, color: orange}
joints:
  # With 1 kg, this stiffness gives a natural frequency of 1 Hz.
  - {name: spring, type: spring, a: block, anchor_b: [-1, 0.25, 0], stiffness: =4 * pi^2,
     damping: =4 * pi * zeta}
forces:
  - {name: push, type: push, body: block, force: [2, 0, 0], frequency: =f}

lesson:
  source: src/physics/forces/push.c
  steps:
    - title: Predict
      text: >-
        A steady push of 2 N would move this block by 0.05 m. Left to itself, it swings once a
        second. It will now be pushed to and fro with 2 N, once a second. How far will it swing from
        the middle?
      predict: Amplitude
      restart: true
      view: *start
    - title: See
      text: >-
        The swing builds up to five times as much. The push is always in the direction of the
        motion, so it adds energy until the damper takes out as much as it puts in. In the formula,
        r is the push's frequency over the natural one.
      restart: true
      view: &running {<<: *start, paused: false, panels: [plots], plots: [velocity, energy]}
    - title: Too fast
      text: >-
        At 2 Hz the same push hardly moves it. The force turns round before the block has got going,
        so it takes back as much energy as it gives.
      set: &fast [parameters.f=2]
      view: *running
    - title: Why
      text: >-
        Now the push stops after 3 s. The block swings on at its own frequency, and damping takes
        the same fraction from each swing. Resonance is a push that keeps time with this motion. To
        see the whole curve:


        topple run lessons/21-resonance --sweep parameters.f=0.5,0.8,0.9,1,1.1,1.2,2
      set: &free [push.until=3]
      view: *running

expect:
  - &amplitude
    label: Amplitude
    formula: F / k √((1 - r²)² + (2 ζ r)²)
    body: block
    measure: max
    from: 10
    at: 12
    x: =push.force.x / hypot(spring.stiffness - block.mass * (2 * pi * push.frequency)^2,
      spring.damping * 2 * pi * push.frequency)
  - {<<: *amplitude, label: Amplitude at 2 Hz, set: *fast}
  - label: Free period
    formula: 2π / ω √(1 - ζ²)
    body: block
    measure: period
    from: 3
    at: 6
    x: =2 * pi / sqrt(spring.stiffness / block.mass - (spring.damping / block.mass / 2)^2)
    set: *free
