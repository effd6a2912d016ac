title: Kepler's laws
notes: >-
  Each orbit is an ellipse with the sun at one focus. The comet is fastest where it is nearest, so
  that it sweeps out equal areas in equal times. The square of a period goes with the cube of the
  orbit's size: the red planet is four times as far out as the blue one, and takes eight times as long.
world: {gravity: [0, 0, 0]}
camera: {position: [0, 21, 12], target: [0, 0, 0.6]}
view: {overlays: [trails]}
parameters:
  gm: {value: 400, min: 300, max: 800, step: 10, label: The sun's GM, unit: m³/s²}
  share: {value: 0.5, min: 0.4, max: 1, step: 0.01, label: Comet's speed over that of a circle}
templates:
  planet: &planet {shape: sphere, radius: 0.25, mass: 1, mask: none}
bodies:
  - {<<: *planet, name: inner, position: [2, 0, 0], velocity: [0, 0, =-sqrt(gm / 2)], color: blue}
  - {<<: *planet, name: outer, position: [8, 0, 0], velocity: [0, 0, =-sqrt(gm / 8)], color: red}
  - {<<: *planet, name: comet, radius: 0.18, position: [-7, 0, 0],
     velocity: [0, 0, =share * sqrt(gm / 7)], color: teal}
forces:
  - {name: sun, type: attractor, gm: =gm}
expect:
  - {label: first law, formula: nearest = r / (2 GM / r v² − 1), body: comet, measure: max, at: 8,
     x: =-comet.position.x / (2 * sun.gm / (-comet.position.x * comet.velocity.z^2) - 1), within: 0.07}
  - {label: second law, formula: r × v is constant, measure: ratio, at: 8, angular_momentum: 1, within: 0.0001}
  - {label: "third law, inner", formula: 2π √(a³ / GM), body: inner, measure: period, at: 18,
     z: =2 * pi * sqrt((2 / inner.position.x - inner.velocity.z^2 / sun.gm)^-3 / sun.gm), within: 0.002}
  - {label: "third law, outer", formula: 2π √(a³ / GM), body: outer, measure: period, at: 18,
     z: =2 * pi * sqrt((2 / outer.position.x - outer.velocity.z^2 / sun.gm)^-3 / sun.gm), within: 0.01}
  - {label: the comet's energy, formula: ½ m v² − GM m / r, body: comet, at: 8,
     energy: =comet.mass * (comet.velocity.z^2 / 2 + sun.gm / comet.position.x), within: 0.02}
