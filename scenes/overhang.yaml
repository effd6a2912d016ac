title: The greatest overhang
notes: >-
  The top brick can jut out by half its length, the next by a quarter, and the k-th by 1 / 2k. The sum
  grows without limit. The red stack has 90% of each step, so it stands, although its top brick is
  wholly beyond the table. The yellow stack has 105%, and falls.
camera: {position: [0.55, 1.15, 2.3], target: [0, 0.7, -0.2]}
templates:
  brick: &brick {shape: box, size: [0.21, 0.065, 0.1], density: 1900}
bodies:
  - {name: ground, shape: plane}
  - {name: table, type: static, shape: box, size: [0.8, 0.04, 0.9], position: [-0.4, 0.68, -0.25], color: "#8a6240"}
  - {name: leg, type: static, shape: box, size: [0.05, 0.66, 0.05], position: [-0.73, 0.33, -0.63], color: "#6f4d31",
     repeat: {count: [2, 1, 2], step: [0.66, 0, 0.76]}}
  - {<<: *brick, name: red1, position: [-0.09555, 0.7325, 0], color: "#b5523b"}
  - {<<: *brick, name: red2, position: [-0.08505, 0.7975, 0], color: "#c4674a"}
  - {<<: *brick, name: red3, position: [-0.07324, 0.8625, 0], color: "#b5523b"}
  - {<<: *brick, name: red4, position: [-0.05974, 0.9275, 0], color: "#c4674a"}
  - {<<: *brick, name: red5, position: [-0.04399, 0.9925, 0], color: "#b5523b"}
  - {<<: *brick, name: red6, position: [-0.02509, 1.0575, 0], color: "#c4674a"}
  - {<<: *brick, name: red7, position: [-0.00146, 1.1225, 0], color: "#b5523b"}
  - {<<: *brick, name: red8, position: [0.03004, 1.1875, 0], color: "#c4674a"}
  - {<<: *brick, name: red9, position: [0.07729, 1.2525, 0], color: "#b5523b"}
  - {<<: *brick, name: red10, position: [0.17179, 1.3175, 0], color: "#c4674a"}
  - {<<: *brick, name: yellow1, position: [-0.09398, 0.7325, -0.5], color: "#d9b45f"}
  - {<<: *brick, name: yellow2, position: [-0.08172, 0.7975, -0.5], color: "#e5c77c"}
  - {<<: *brick, name: yellow3, position: [-0.06794, 0.8625, -0.5], color: "#d9b45f"}
  - {<<: *brick, name: yellow4, position: [-0.05219, 0.9275, -0.5], color: "#e5c77c"}
  - {<<: *brick, name: yellow5, position: [-0.03382, 0.9925, -0.5], color: "#d9b45f"}
  - {<<: *brick, name: yellow6, position: [-0.01177, 1.0575, -0.5], color: "#e5c77c"}
  - {<<: *brick, name: yellow7, position: [0.01579, 1.1225, -0.5], color: "#d9b45f"}
  - {<<: *brick, name: yellow8, position: [0.05254, 1.1875, -0.5], color: "#e5c77c"}
  - {<<: *brick, name: yellow9, position: [0.10767, 1.2525, -0.5], color: "#d9b45f"}
  - {<<: *brick, name: yellow10, position: [0.21792, 1.3175, -0.5], color: "#e5c77c"}
expect:
  - {label: the red stack stands, formula: 0.9 L Σ 1 / 2k − L / 2, body: red10, at: 10, x: 0.1718, within: 0.01}
  - {label: the yellow stack falls, body: yellow10, at: 4, y: {at_most: 0.7}}
