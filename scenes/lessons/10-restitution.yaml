title: Restitution
notes: A collision always conserves momentum. Restitution decides how much energy it keeps.
camera: &pucks {position: [0, 1.8, 10], target: [0, 0.8, 3]}
view: &start {paused: true, panels: [], plots: [], overlays: [velocities]}

parameters:
  e: {value: 1, min: 0, max: 1, label: Restitution e}
  M: {value: 3, min: 1, max: 10, step: 0.1, label: Heavy mass M, unit: kg}
templates:
  - &ball {shape: sphere, radius: 0.2, mass: 1, restitution: 1, friction: 0, color: silver}
bodies:
  - {name: ground, shape: plane}
  - {name: light, <<: *ball, position: [-2, 0.2, 3], velocity: [1, 0, 0], restitution: =e,
     color: orange}
  - {name: heavy, <<: *ball, position: [-0.5, 0.2, 3], mass: =M, restitution: 0, color: teal}
  - {name: beam, type: static, shape: box, size: [2.2, 0.1, 0.1], position: [0, 3.05, -3]}
  - {name: first, <<: *ball, position: [-0.8, 1, -3]}
  - {name: second, <<: *ball, position: [-0.4, 1, -3]}
  - {name: third, <<: *ball, position: [0, 1, -3]}
  - {name: fourth, <<: *ball, position: [0.4, 1, -3]}
  - {name: fifth, <<: *ball, position: [0.8, 1, -3]}
joints:
  - {type: distance, a: first, anchor_b: [-0.8, 3, -3]}
  - {type: distance, a: second, anchor_b: [-0.4, 3, -3]}
  - {type: distance, a: third, anchor_b: [0, 3, -3]}
  - {type: distance, a: fourth, anchor_b: [0.4, 3, -3]}
  - {type: distance, a: fifth, anchor_b: [0.8, 3, -3]}

lesson:
  source: src/physics/solver/soft_step/restitution.c
  steps:
    - title: Predict
      text: >-
        The orange ball, of 1 kg, slides at 1 m/s towards one of 3 kg. The impact is elastic: e = 1.
        Will the orange ball go on, stop or come back?
      predict: Light ball
      restart: true
      view: *start
      camera: *pucks
    - title: Elastic
      text: >-
        It comes back at half its speed. Two rules determine this: the total momentum is conserved,
        and the balls separate at e times the speed at which they approached. The total in the plot
        stays constant.
      restart: true
      view: &running {<<: *start, paused: false, panels: [plots], plots: [velocity, momentum],
                      select: light}
      camera: *pucks
    - title: Inelastic
      text: >-
        With e = 0 they move on together. The momentum is still conserved, but three quarters of the
        kinetic energy is gone.
      set: &inelastic [parameters.e=0]
      view: *running
      camera: *pucks
    - title: The cradle
      text: >-
        Between equal masses, an elastic impact swaps the velocities. So the first ball's speed is
        passed along the row, and the last rises as high as the first began. What if two are raised?
      set: &one [light.velocity.x=0, first.position.x=-2, first.position.y=1.4]
      view: &swinging {<<: *start, paused: false, overlays: []}
      camera: &cradle {position: [0, 2.2, 2.8], target: [0, 1.7, -3]}
    - title: Why
      text: >-
        Two balls leave. Many engines solve all the contacts at once, which treats the resting balls
        as a single body. Topple resolves the impacts one pair at a time, like the shock wave that
        travels through real steel balls.
      set: &two [light.velocity.x=0, first.position.x=-2, first.position.y=1.4,
                 second.position.x=-1.6, second.position.y=1.4]
      view: *swinging
      camera: *cradle

expect:
  - {label: Light ball, formula: v (m - e M) / (m + M), body: light, at: 2, within: 0.005,
     vx: =light.velocity.x * (light.mass - light.restitution * heavy.mass) / (light.mass + heavy.mass)}
  - {label: Heavy ball, formula: v m (1 + e) / (m + M), body: heavy, at: 2,
     vx: =light.velocity.x * light.mass * (1 + light.restitution) / (light.mass + heavy.mass)}
  - {label: Both balls, formula: v m / (m + M), body: heavy, at: 2,
     vx: =light.velocity.x * light.mass / (light.mass + heavy.mass), set: *inelastic}
  - {label: Kinetic energy kept, formula: m / (m + M), measure: ratio, at: 2,
     kinetic: =light.mass / (light.mass + heavy.mass), set: *inelastic}
  - {label: Last ball rises to, formula: the first's height, body: fifth, measure: max, at: 1.8,
     y: =first.position.y, set: *one}
  - {label: Fourth ball rises to, formula: the second's height, body: fourth, measure: max, at: 1.8,
     y: =second.position.y, set: *two}
