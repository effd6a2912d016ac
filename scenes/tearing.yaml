title: A cloth that tears
notes: >-
  Two equal cloths each carry a bar. A load F stretches one by F / (E w t), and by twice that for a
  moment if it comes on at once. The heavier bar takes its cloth past the breaking strain. Pull on the
  other to tear that too.
camera: {position: [0.8, 1.7, 4], target: [0, 1.25, 0]}
templates:
  cloth: &cloth {type: cloth, size: [0.8, 1], cells: [10, 12], rotation: [90, 0, 0], young: 2.0e+6, poisson: 0,
                 thickness: 0.001, break_strain: 0.1, damping: 2, self_collision: false}
  bar: &bar {shape: box, size: [0.9, 0.05, 0.05], damping: 2, color: darkgray}
bodies:
  - {name: ground, shape: plane}
  - {name: rail, type: static, shape: box, size: [2.4, 0.05, 0.05], position: [0, 2.23, 0]}
  - {name: post, type: static, shape: box, size: [0.05, 2.205, 0.05], position: [-1.175, 1.1025, 0],
     repeat: {count: [2, 1, 1], step: [2.35, 0, 0]}}
  - {<<: *bar, name: light, mass: 4, position: [-0.55, 1.17, 0]}
  - {<<: *bar, name: heavy, mass: 12, position: [0.55, 1.17, 0]}
soft:
  - <<: *cloth
    name: holds
    position: [-0.55, 1.7, 0]
    color: teal
    pins:
      - &top {within: [[-1, 2.19, -0.1], [1, 2.21, 0.1]]}
      - {within: &hem [[-1, 1.19, -0.1], [1, 1.21, 0.1]], body: light}
  - <<: *cloth
    name: tears
    position: [0.55, 1.7, 0]
    color: coral
    pins:
      - *top
      - {within: *hem, body: heavy}
expect:
  - {label: the lighter bar sinks, formula: (M + m / 2) g L / (E w t), body: light, measure: mean, from: 1.5, at: 2.5, within: 0.003,
     y: =light.position.y + (light.mass + holds.mass / 2) * gravity.y * holds.size.z / (holds.young * holds.size.x * holds.thickness),
     valid_if: =-2 * light.mass * gravity.y < holds.break_strain * holds.young * holds.size.x * holds.thickness,
     otherwise: this load tears it}
  - {label: the heavier bar tears its cloth, formula: 2 M g / (E w t) > the breaking strain, body: tears, at: 1, torn: {at_least: 1},
     valid_if: =-2 * heavy.mass * gravity.y > 1.25 * tears.break_strain * tears.young * tears.size.x * tears.thickness,
     otherwise: this load may be too light to tear it}
