title: A block on an incline
notes: >-
  The block's weight has a part along the slope and a part into it. The normal force cancels the
  second. Friction cancels the first too, until the slope is steeper than arctan μ.
parameters:
  angle: {value: 30, min: 5, max: 45, step: 1, unit: °}
  mu: {value: 0.3, min: 0, max: 1, step: 0.05, label: μ}
  m: {value: 2, min: 0.5, max: 5, step: 0.5, unit: kg}
  a: =angle * pi / 180
camera: {position: [0.6, 1.9, 7], target: [0.6, 1.9, 0], orthographic: true}
view: {overlays: [free-body, components], select: block, speed: 0.25}
templates:
  - &flat [z, rx, ry]
bodies:
  - {name: ground, shape: plane, friction: =mu}
  - name: ramp
    type: static
    shape: box
    size: [12, 4, 1]
    position: [=2.5 - 6 * cos(a) - 2 * sin(a) + cos(a), =5 * sin(a) - 2 * cos(a), 0]
    rotation: [0, 0, =-angle]
    friction: =mu
  - name: block
    shape: box
    size: [0.8, 0.5, 0.5]
    position: [=2.5 - 4 * cos(a) + 0.25 * sin(a), =4 * sin(a) + 0.25 * cos(a), 0]
    rotation: [0, 0, =-angle]
    mass: =m
    friction: =mu
    lock: *flat
    color: '#f2c86b'
expect:
  - label: Speed after 0.5 s
    formula: g (sin θ − μ cos θ) t
    body: block
    at: 0.5
    speed: "=-world.gravity.y * max(sin(a) - sqrt(block.friction * ramp.friction) * cos(a), 0) * 0.5"
    within: 0.02
