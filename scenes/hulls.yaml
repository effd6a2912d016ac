title: Convex hulls
notes: >-
  A convex hull is the smallest convex shape that contains some points. The tetrahedron and the
  icosahedron are written out in the scene; the gems come from an STL file. Mass and inertia are
  computed exactly from the shape.
camera: {position: [3, 4.6, 8], target: [0, 0.5, 0]}
bodies:
  - {name: ground, shape: plane}
  - name: tetrahedron
    shape: hull
    points: [[1, 1, 1], [1, -1, -1], [-1, 1, -1], [-1, -1, 1]]
    scale: 0.6
    position: [-3.2, 1.5, 0.5]
    rotation: [20, 10, 35]
    color: red
  - name: icosahedron
    shape: hull
    points: [[0, 1, 1.618], [0, 1, -1.618], [0, -1, 1.618], [0, -1, -1.618],
             [1, 1.618, 0], [1, -1.618, 0], [-1, 1.618, 0], [-1, -1.618, 0],
             [1.618, 0, 1], [-1.618, 0, 1], [1.618, 0, -1], [-1.618, 0, -1]]
    scale: 0.45
    position: [3.4, 1.2, 0]
    rotation: [15, 0, 10]
    color: blue
  - name: gem
    shape: hull
    file: meshes/gem.stl
    scale: 0.8
    position: [-0.95, 0.8, -0.95]
    rotation: [35, 0, 20]
    rolling_friction: 0.05
    repeat: {count: [3, 3, 3], step: [0.95, 1, 0.95], jitter: 0.04, size_jitter: 0.1, seed: 2}
expect:
  - {label: the tetrahedron rests on a face, formula: 0.6 / √3, body: tetrahedron, at: 4,
     y: =tetrahedron.scale.y / sqrt(3), within: 0.005}
  - {label: the icosahedron rests on a face, formula: 0.45 φ² / √3, body: icosahedron, at: 4,
     y: =icosahedron.scale.y * 1.618^2 / sqrt(3), within: 0.005}
