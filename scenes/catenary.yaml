title: A hanging rope
notes: >-
  A rope that carries only its own weight hangs in a catenary, y = a cosh(x / a), where a is its
  horizontal tension over its weight per metre. Pull it out of shape and let go, or point at it and
  press P to pin it there.
parameters:
  a: {value: 1.5, min: 1, max: 4, unit: m}
  span: 4
  height: 3.2
camera: {position: [1.5, 2.8, 7], target: [0, 1.9, 0]}
bodies:
  - {name: ground, shape: plane}
  - {name: post, type: static, shape: cylinder, radius: 0.05, length: =height + 0.1,
     position: [=-span / 2 - 0.08, =height / 2 + 0.05, 0], repeat: {count: [2, 1, 1], step: [=span + 0.16, 0, 0]}}
soft:
  - name: rope
    type: cable
    from: [=-span / 2, =height, 0]
    to: [=span / 2, =height, 0]
    length: =2 * a * sinh(span / (2 * a))
    segments: 40
    radius: 0.02
    young: 1.0e+8
    bending: false
    damping: 3
    color: coral
    pins:
      - within: [[=-span / 2 - 0.01, =height - 0.01, -0.01], [=-span / 2 + 0.01, =height + 0.01, 0.01]]
      - within: [[=span / 2 - 0.01, =height - 0.01, -0.01], [=span / 2 + 0.01, =height + 0.01, 0.01]]
expect:
  - {label: its underside at the middle, formula: h − a (cosh(s / 2a) − 1) − r, body: rope, at: 4,
     bottom: =height - a * (cosh(span / (2 * a)) - 1) - rope.radius, within: 0.01,
     valid_if: "=abs(rope.length - 2 * a * sinh(span / (2 * a))) < 0.001",
     otherwise: the rope's length is no longer the one that a gives}
  - {label: the posts carry its weight, formula: m g, body: rope, measure: mean, from: 3, at: 4,
     pin_force: =-rope.mass * gravity.y}
