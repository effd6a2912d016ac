title: Threads
notes: What happens when a step takes longer than the time that it simulates.
world: {substeps: 4, sleep: false}
camera: {position: [2, 2.2, 6.5], target: [0, 1.5, 0]}
view: &start {load_ms: 0, loop: threaded, catch_up: 6, panels: [timing]}

parameters:
  L: {value: 2, min: 0.5, max: 2.5, label: Length L, unit: m}
  angle: {value: 30, min: 5, max: 40, step: 1, label: Angle θ, unit: degrees}
bodies:
  - {name: ground, shape: plane}
  - {name: beam, type: static, shape: box, size: [0.15, 0.15, 1.2], position: [0, 3, 0]}
  - {name: bob, shape: sphere, radius: 0.25, position: [=-L * sin(rad(angle)), =3 - L * cos(rad(angle)), 0],
     color: orange}
joints:
  - {name: rod, type: distance, a: bob, anchor_b: [0, 3, 0]}

lesson:
  source: src/sim/double_buffer.c
  steps:
    - title: Predict
      text: >-
        At 60 Hz a step may take 16.7 ms. Suppose that it took 50. What would become of the frame
        rate, and of the pendulum? Note both rates in the timing panel first.
      restart: true
      view: *start
    - title: A heavy step
      text: >-
        Each step now has 50 ms of busy work. Physics manages only 20 steps a second, so the
        pendulum swings at a third of its speed. But physics has a thread of its own: drag the
        background, and the camera is as smooth as ever.
      restart: true
      view: {<<: *start, load_ms: 50}
    - title: One thread
      text: >-
        This is the same load in a single-threaded loop: step, then draw. Each frame waits until
        physics has caught up with real time, so the camera and the panels stutter too.
      restart: true
      view: {<<: *start, load_ms: 50, loop: coupled}
    - title: The spiral
      text: >-
        Steps now take only 20 ms, but there is no limit on catching up. After a slow frame more
        steps are due, and they make the next frame slower still. This is called the spiral of
        death. The frame time climbs to half a second, where Topple interrupts it so that you can
        still press Next.
      restart: true
      view: {<<: *start, load_ms: 20, loop: coupled, catch_up: 0}
    - title: Why
      text: >-
        A limit on catching up ends the spiral by letting the simulation fall behind, and a separate
        thread keeps the window responsive. Neither changes the simulation: the period in simulated
        seconds is the same in every run. Run this with and without --loop coupled:


        topple lessons/04-threads --seconds 3 --load-ms 20 --sweep rate=30,60,120
      restart: true
      view: *start

expect:
  - label: Period in simulated time
    formula: 2π √(L/g) (1 + θ²/16)
    body: bob
    measure: period
    at: =10 * sqrt(rod.length / -gravity.y) # long enough for two peaks
    x: =2 * pi * sqrt(rod.length / -gravity.y)
      * (1 + asin((rod.anchor_b.x - bob.position.x) / rod.length)^2 / 16)
    within: 0.01
