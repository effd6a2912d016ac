title: Tunnelling
notes: A fast body can be on one side of a wall in one step, and on the other in the next.
world: {gravity: [0, 0, 0], ccd: false, substeps: 4}
camera: {position: [0, 1.8, 8], target: [-0.4, 1, 0]}
view: &start {paused: true, speed: 0.05, smoothing: none, overlays: [trails], select: ball}

parameters:
  v: {value: 30, min: 20, max: 60, step: 1, label: Speed v, unit: m/s}
  e: {value: 0.5, min: 0.2, max: 1, label: Restitution e}
bodies:
  - {name: ground, shape: plane}
  - {name: wall, type: static, shape: box, size: [0.1, 2, 2], position: [0, 1, 0], color: teal}
  - {name: ball, shape: sphere, radius: 0.08, position: [-2.75, 1, 0], velocity: [=v, 0, 0],
     restitution: =e, color: orange}

lesson:
  source: src/physics/collision/sweep/time_of_impact.c
  steps:
    - title: Predict
      text: >-
        The ball is 16 cm across and flies at 30 m/s. The wall is 10 cm thick. The engine tests for
        contacts 60 times a second, only at the ball's current position. Will it bounce?
      predict: Velocity afterwards
      restart: true
      view: *start
    - title: See
      text: >-
        It goes through. Each jump that you see is one step, of 50 cm, and the ball touches the wall
        along only 26 cm of its path. No step ended within that distance. Press R to run it again.
      restart: true
      view: &running {<<: *start, paused: false}
    - title: More steps
      text: >-
        At 600 Hz the ball moves 5 cm in a step, and hits the wall. But every body in the world now
        costs ten times as much, and a real bullet would still get through.
      set: &fine [rate=600]
      view: *running
    - title: Why
      text: >-
        This is 60 Hz again, with continuous collision detection. A fast body is swept along its
        path to find the time of impact, and bounces at that time. Slow bodies need no sweep. To see
        which rates happen to catch the wall without it:


        topple run lessons/15-tunnelling --sweep rate=60,80,100,120,240
      set: &swept [ccd=true]
      view: *running

expect:
  - label: Velocity afterwards
    formula: v, untouched
    body: ball
    at: 0.15
    vx: =ball.velocity.x
    # No step may end within reach of the wall. round() finds the step that ends nearest to it.
    valid_if: =ccd < 1 and abs(ball.position.x + ball.velocity.x / rate
      * round(-ball.position.x * rate / ball.velocity.x)) > wall.size.x / 2 + ball.radius + 0.02
    otherwise: the engine sees the wall in time
  - &bounce
    label: Velocity at 600 Hz
    formula: -e v
    body: ball
    at: 0.15
    vx: =-ball.restitution * ball.velocity.x
    valid_if: =ccd + (ball.velocity.x / rate < wall.size.x / 2 + ball.radius)
    otherwise: the ball may pass the middle of the wall in one step
    set: *fine
  - {<<: *bounce, label: Velocity when swept, set: *swept}
  - label: Position at 0.15 s
    formula: -c - e (x₀ + v t + c), touching at -c
    body: ball
    at: 0.15
    x: =-(1 + ball.restitution) * (wall.size.x / 2 + ball.radius)
      - ball.restitution * (ball.position.x + ball.velocity.x * 0.15)
    within: 0.03
    set: *swept
