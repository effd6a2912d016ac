title: Orbits
notes: A planet's energy decides the length of its orbit, and that decides its period.
world: {gravity: [0, 0, 0]}
camera: {position: [-3, 0, 27], target: [-3, 0, 0]}
view: &start {paused: true, select: planet, panels: [], plots: [], overlays: [trails]}

parameters:
  v: {value: 6, min: 4, max: 6.2, step: 0.1, label: Speed v, unit: m/s}
bodies:
  - {name: sun, type: static, shape: sphere, radius: 0.6, color: gold}
  - {name: planet, shape: sphere, radius: 0.25, mass: 1, position: [4, 0, 0], velocity: [0, =v, 0],
     color: teal}
forces:
  - {name: pull, type: attractor, gm: 100}

lesson:
  source: src/physics/forces/attraction.c
  steps:
    - title: Predict
      text: >-
        At 5 m/s, this planet would go round a circle in 5 s. It is about to start at 6 m/s. How
        long will it take to come back?
      predict: Period
      restart: true
      view: *start
    - title: See
      text: >-
        It takes 12 s. The extra energy carries it far out, where it moves slowly. The path is an
        ellipse with the sun at one focus, and its length is 2a = -GM / E, where E is the energy of
        each kilogram. The plots show that energy and angular momentum are both constant.
      restart: true
      view: &running {<<: *start, paused: false, panels: [plots], plots: [energy, angular-momentum]}
    - title: A circle
      text: >-
        At √(GM/r) = 5 m/s, gravity supplies exactly the acceleration v²/r that a circle needs.
      set: &circle [parameters.v=5]
      view: *running
    - title: Why
      text: >-
        This is the same circle under explicit Euler. Each step follows the tangent and lands
        outside the true path, so the planet gains energy and spirals away. An orbit shows every
        fault of an integrator, because its errors add up for ever.
      set: [parameters.v=5, solver=pgs, integrator=explicit]
      view: *running

expect:
  - label: Period
    formula: 2π √(a³/GM)
    body: planet
    measure: period
    at: =10 * sqrt((2 / planet.position.x - planet.velocity.y^2 / pull.gm)^-3 / pull.gm)
    y: =2 * pi * sqrt((2 / planet.position.x - planet.velocity.y^2 / pull.gm)^-3 / pull.gm)
  - label: Far side of the orbit
    formula: r - 2a
    body: planet
    measure: min
    at: 9
    x: =planet.position.x - 2 / (2 / planet.position.x - planet.velocity.y^2 / pull.gm)
  - {label: Period of the circle, formula: 2π r / v, body: planet, measure: period, at: 8,
     y: =2 * pi * planet.position.x / planet.velocity.y, set: *circle}
