title: Meshes
notes: A ball rolls on 480 triangles, but only a few of them are tested in each step.
camera: {position: [0, 8, 13], target: [-1, 0.3, 0]}
view: &start {paused: true, speed: 1, select: ball, panels: [], plots: [], overlays: [shapes]}

parameters:
  v: {value: 3.6, min: 2, max: 4, label: Speed v, unit: m/s}
bodies:
  - {name: ground, shape: plane, position: [0, -0.3, 0]}
  - {name: pipe, shape: mesh, file: half-pipe.obj, color: teal}
  - {name: ball, shape: sphere, radius: 0.3, position: [-2.9, 0.3, 0.1], velocity: [=v, 0, 0],
     angular_velocity: [0, 0, =-v / 0.3], mass: 1, color: orange}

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
        Only the triangles drawn here are tested. A mesh has its own bounding volume hierarchy,
        which is built once. Searching it with the ball's bounding box finds the few triangles that
        the box overlaps.
      restart: true
      view: {<<: *start, paused: false, speed: 0.5, overlays: [triangles]}
    - title: Seams
      text: >-
        On the flat part, the ball crosses the edges of two dozen triangles. If each triangle were
        tested alone, the ball could catch on these internal edges, which is called a ghost
        collision. Yet the contact normal stays vertical and the height stays constant.
      restart: true
      view: {<<: *start, paused: false, speed: 0.25, overlays: [triangles, contacts],
             panels: [plots], plots: [height]}
    - title: Why
      text: >-
        When a mesh is loaded, each edge is classified by how the surface bends there. Only a convex
        edge or a boundary edge may give a contact normal of its own. At flat and concave edges, the
        normal of the face is used. A mesh has no inside and no mass, so it cannot be a dynamic
        body.

expect:
  - {label: Greatest upward speed, formula: a level floor, body: ball, measure: max,
     at: =5.4 / ball.velocity.x, vy: 0, within: 0.01}
  - {label: Height of the climb, formula: r + 7 v² / 10 g, body: ball, measure: max,
     at: =5.4 / ball.velocity.x + 2, y: =ball.radius + 0.7 * ball.velocity.x^2 / -gravity.y,
     within: 0.04}
