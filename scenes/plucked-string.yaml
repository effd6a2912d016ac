title: A plucked string
notes: >-
  A taut rubber cord is let go from a triangle. The kink splits in two, and each half runs along it
  at c = √(T / μ), so the shape comes back after 2 L / c. There is no gravity here. Pluck it again
  with the mouse.
parameters:
  stretch: {value: 0.05, min: 0.04, max: 0.08}
  pluck: 0.1
world: {gravity: [0, 0, 0]}
camera: {position: [0, 1.4, 4.6], target: [0, 0.9, 0]}
view: {select: cord, plots: [height]}
bodies:
  - {name: ground, shape: plane}
  - {name: post, type: static, shape: box, size: [0.1, 1.1, 0.2], position: [-2.07, 0.55, 0],
     repeat: {count: [2, 1, 1], step: [4.14, 0, 0]}}
soft:
  - name: cord
    type: cable
    from: [-2, 1, 0]
    to: [2, 1, 0]
    length: =4 / (1 + stretch)
    segments: 16
    radius: 0.012
    young: 1.0e+6
    bending: false
    color: crimson
    pins:
      - within: [[-2.01, 0.99, -0.01], [-1.99, 1.01, 0.01]]
      - within: [[1.99, 0.99, -0.01], [2.01, 1.01, 0.01]]
    nodes: [[-2, 1, 0], [-1.75, =1 + pluck * 1 / 8, 0], [-1.5, =1 + pluck * 2 / 8, 0],
            [-1.25, =1 + pluck * 3 / 8, 0], [-1, =1 + pluck * 4 / 8, 0], [-0.75, =1 + pluck * 5 / 8, 0],
            [-0.5, =1 + pluck * 6 / 8, 0], [-0.25, =1 + pluck * 7 / 8, 0], [0, =1 + pluck, 0],
            [0.25, =1 + pluck * 7 / 8, 0], [0.5, =1 + pluck * 6 / 8, 0], [0.75, =1 + pluck * 5 / 8, 0],
            [1, =1 + pluck * 4 / 8, 0], [1.25, =1 + pluck * 3 / 8, 0], [1.5, =1 + pluck * 2 / 8, 0],
            [1.75, =1 + pluck * 1 / 8, 0], [2, 1, 0]]
expect:
  # The tension is T = E A (L / L₀ − 1), and the mass of a metre is μ = m / L.
  - {label: the period, formula: 2 L / √(T / μ), body: cord, measure: period, at: 4, within: 0.025,
     y: =2 * sqrt(4 * cord.mass / (cord.young * pi * cord.radius^2 * (4 / cord.length - 1)))}
