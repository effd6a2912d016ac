title: Terrain
notes: >-
  Every kind of convex shape falls on a valley of 1,568 triangles, read from a PLY file. A bounding
  volume hierarchy over the triangles keeps the cost near that of a flat floor.
camera: {position: [15, 17, 22], target: [0, 1, 0]}
bodies:
  - {name: ground, shape: plane}
  - {name: valley, shape: mesh, file: meshes/valley.ply, color: "#8dbb75"}
  - {name: ball, shape: sphere, radius: 0.45, position: [-9, 6, -9], rolling_friction: 0.02, color: red,
     repeat: &shower {count: [6, 1, 6], step: [3.6, 0, 3.6], jitter: 0.3, size_jitter: 0.08}}
  - {name: crate, shape: box, size: 0.8, position: [-7.5, 8, -9], rotation: [20, 0, 30], color: gold, repeat: *shower}
  - {name: log, shape: cylinder, radius: 0.3, length: 1.3, position: [-9, 10, -7.5], rotation: [70, 30, 0],
     rolling_friction: 0.02, color: brown, repeat: *shower}
  - {name: pill, shape: capsule, radius: 0.3, length: 0.7, position: [-7.5, 12, -7.5], rotation: [0, 0, 60],
     rolling_friction: 0.02, color: white, repeat: *shower}
  - {name: gem, shape: hull, file: meshes/gem.stl, position: [-8.2, 14, -8.2], rotation: [40, 0, 0], color: cyan,
     repeat: *shower}
expect:
  - {label: the ball stays above the mesh, formula: lowest ground + least radius, body: ball.14, measure: min, at: 3,
     y: {at_least: 0.75}}
