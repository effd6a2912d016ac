title: A cantilever
notes: >-
  A round beam is built into a wall, with a load at its tip. It bends by F L³ / 3EI under the load
  and by w L⁴ / 8EI under its own weight, where I = π r⁴ / 4. Halve its radius in the Inspector, or
  pull the load down and let go.
parameters:
  load: {value: 5, min: 1, max: 9, unit: kg}
  L: 2
  segments: 20
  # Pinning two nodes clamps a beam at the second, so one segment is put inside the wall.
  inside: =L / (segments - 1)
camera: {position: [2.2, 1.7, 3.6], target: [0.95, 1, 0]}
bodies:
  - {name: ground, shape: plane}
  - {name: wall, type: static, shape: box, size: [0.3, 1.6, 0.8], position: [-0.15, 0.8, 0], group: 1}
  - {name: load, shape: sphere, radius: 0.07, mass: =load, position: [=L, 1.2, 0], damping: 4, group: 1,
     color: darkgray}
soft:
  - name: beam
    type: cable
    from: [=-inside, 1.2, 0]
    to: [=L, 1.2, 0]
    segments: =segments
    radius: 0.025
    young: 5.0e+9
    density: 700
    damping: 4
    mask: 0 # It passes through the wall and the load.
    color: tan
    pins:
      - within: [[-1, 1.1, -0.1], [0.01, 1.3, 0.1]]
      - {within: [[=L - 0.01, 1.1, -0.1], [=L + 0.01, 1.3, 0.1]], body: load}
expect:
  - {label: the tip sinks, formula: F L³ / 3EI + w L⁴ / 8EI, body: load, measure: change, at: 3, within: 0.002,
     y: =gravity.y * (load.mass / 3 + beam.mass / 8 * L / beam.length) * L^3 / (beam.young * pi * beam.radius^4 / 4)}
