title: Tunnelling
notes: A fast body can be on one side of a wall in one step, and on the other in the next.
world: {gravity: [0, 0, 0], ccd: false, substeps: 4}
camera: {position: [0, 1.8, 8], target: [-0.4, 1, 0]}
view: &start {paused: true, speed: 0.05, smoothing: none, overlays: [trails], select: ball}

bodies:
  - {name: ground, shape: plane}
  - {name: wall, type: static, shape: box, size: [0.1, 2, 2], position: [0, 1, 0], color: teal}
  - {name: ball, shape: sphere, radius: 0.08, position: [-2.75, 1, 0], velocity: [30, 0, 0],
     restitution: 0.5, color: orange}

lesson:
  source: src/physics/collision/sweep/time_of_impact.c
  steps:
    - title: Predict
      text: >-
        The ball is 16 cm across and flies at 30 m/s. The wall is 10 cm thick. The engine tests for
        contacts 60 times a second, only at the ball's current position. Will it bounce?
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
  - {label: Velocity afterwards, formula: "v, untouched", body: ball, at: 0.15, vx: 30}
  - {label: Velocity at 600 Hz, formula: -e v, body: ball, at: 0.15, vx: -15, set: *fine}
  - {label: Velocity when swept, formula: -e v, body: ball, at: 0.15, vx: -15, set: *swept}
  - {label: Position at 0.15 s, formula: "-0.13 - e (v t - 2.62)", body: ball, at: 0.15, x: -1.07,
     within: 0.03, set: *swept}
