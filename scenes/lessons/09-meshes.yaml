title: Meshes
notes: A ball on 480 triangles, of which it needs to look at a handful.
camera: {position: [0, 8, 13], target: [-1, 0.3, 0]}
view: &start {paused: true, speed: 1, select: ball, panels: [], plots: [], overlays: [shapes]}

bodies:
  - {name: ground, shape: plane, position: [0, -0.3, 0]}
  - {name: pipe, shape: mesh, file: half-pipe.obj, color: teal}
  - {name: ball, shape: sphere, radius: 0.3, position: [-2.9, 0.3, 0.1], velocity: [3.6, 0, 0],
     angular_velocity: [0, 0, -12], mass: 1, color: orange}

lesson:
  source: src/physics/shapes/mesh_build.c
  steps:
    - title: Predict
      text: >-
        To the broad phase this half-pipe is one body with one box, which the ball never leaves. How
        many of its 480 triangles must be tested against the ball in each step?
      restart: true
      view: *start
    - title: The mid-phase
      text: >-
        Only those drawn here. A mesh has a tree of boxes of its own, built once. The ball's box
        goes down that tree, and comes back with the few triangles that it overlaps.
      restart: true
      view: {<<: *start, paused: false, speed: 0.5, overlays: [triangles]}
    - title: Seams
      text: >-
        On the flat, the ball crosses the edges of two dozen triangles. Taken alone, each has a rim
        to trip on. Yet the contact's normal stays upright and the height stays level.
      restart: true
      view: {<<: *start, paused: false, speed: 0.25, overlays: [triangles, contacts],
             panels: [plots], plots: [height]}
    - title: Why
      text: >-
        When a mesh is loaded, each edge is classed by how the surface bends there. Only a ridge or
        a border may push in a direction of its own. Flat edges and valleys leave that to the faces.
        A mesh has no inside and no mass, so it cannot be a dynamic body.

expect:
  - {label: Fastest hop on the flat, formula: a level floor, body: ball, measure: max, at: 1.5,
     vy: 0,
     within: 0.01}
  - {label: Height of the climb, formula: r + 7 v² / 10 g, body: ball, measure: max, at: 3.5,
     y: 1.225, within: 0.04}
