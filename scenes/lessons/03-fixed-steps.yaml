title: Fixed steps
notes: Physics runs at 10 Hz here, so that you can see what is drawn between two steps.
world: {gravity: [0, 0, 0], rate: 10, substeps: 4}
camera: {position: [-0.4, 2.4, 8.5], target: [-0.4, 1.3, 0]}
view: &start {smoothing: none, speed: 1, panels: [], select: ball}

parameters:
  v: {value: 3, min: 1, max: 5, label: Speed v, unit: m/s}
bodies:
  - {name: ground, shape: plane, mask: []}
  - {name: wall, type: static, shape: box, size: [0.2, 1.2, 1.2], position: [-2.4, 0.6, 0],
     repeat: {count: [2, 1, 1], step: 4.8}}
  - {name: ball, shape: sphere, radius: 0.3, position: [0, 0.6, 0], velocity: [=v, 0, 0],
     restitution: 1, friction: 0, color: orange}
  - {name: vane, type: kinematic, shape: box, size: [1.8, 0.15, 0.15], position: [0, 2.2, 0],
     angular_velocity: [0, 0, 2]}

lesson:
  source: src/sim/view.c
  steps:
    - title: Predict
      text: >-
        Physics takes 10 equal steps a second, and each frame shows the newest. So the motion
        judders. Could it be made smooth without taking more steps?
      restart: true
      view: *start
    - title: Interpolate
      text: >-
        There are still 10 steps a second, but each frame now interpolates between the last two
        poses. The cost is latency: the timing lab shows that what you see is more than a step old.
        Drag the ball to feel it.
      restart: true
      view: {<<: *start, smoothing: interpolate, panels: [timing-lab]}
    - title: Extrapolate
      text: >-
        Now each frame extrapolates from the newest pose and its velocity. There is no added
        latency, but extrapolation ignores collisions. In this slow motion, watch the ball sink into
        a wall and jump back.
      restart: true
      view: {<<: *start, smoothing: extrapolate, speed: 0.25}
    - title: Why
      text: >-
        Why not take one step for each frame? Results depend on the size of the step, as the spring
        showed, so every computer would play a different game. A fixed step gives exactly the same
        result at any frame rate. To see that the two rates are independent:


        topple lessons/03-fixed-steps --seconds 3 --sweep rate=5,20,240
      restart: true
      view: {<<: *start, smoothing: interpolate}

expect:
  - label: Ball before the wall
    formula: v t
    body: ball
    at: 0.6
    x: =ball.position.x + ball.velocity.x * 0.6
    within: 0.001
    valid_if: =ball.position.x + ball.velocity.x * 0.6 < (wall.1.position.x - wall.1.size.x / 2 - ball.radius)
    otherwise: the ball reaches the wall sooner
  - label: Ball after the wall
    formula: d - e (v t - d)
    body: ball
    at: 1
    x: =(1 + ball.restitution) * (wall.1.position.x - wall.1.size.x / 2 - ball.radius)
      - ball.restitution * (ball.position.x + ball.velocity.x * 1)
    within: 0.02
    valid_if: =ball.position.x + ball.velocity.x * 1 > (wall.1.position.x - wall.1.size.x / 2 - ball.radius)
    otherwise: the ball reaches the wall later
