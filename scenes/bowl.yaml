title: A mesh from an OBJ file
notes: >-
  A triangle mesh may be any shape, but it cannot be dynamic. Only the few triangles near a ball are
  tested: turn on the triangles overlay to see which. The balls cross the seams without a bump.
camera: {position: [3.8, 5.6, 5.6], target: [0, 0.6, 0]}
bodies:
  - {name: ground, shape: plane}
  - {name: bowl, shape: mesh, file: meshes/bowl.obj, position: [0, 0.2, 0], color: white}
  - {name: marble, shape: sphere, radius: 0.22, position: [0, 1.5, 2.1],
     rolling_friction: 0.004, restitution: 0.3, repeat: {count: [12, 1, 1], step: [1.0996, 0, 0], turn: 30}}
expect:
  - {label: the marbles stay in, body: marble.0, measure: max, at: 5, distance: {at_most: 3}}
