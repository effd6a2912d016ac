title: GJK and EPA
notes: Distance and depth for any two convex shapes, from nothing but their furthest points.
world: {narrowphase: gjk}
camera: {position: [4.5, 6.8, 8.5], target: [0, 2.6, 0]}
view: &start {paused: true, select: can, pair: rock, panels: [], overlays: []}

bodies:
  - {name: ground, shape: plane}
  - name: rock
    type: static
    shape: hull
    color: teal
    points: [[1.3, 0, 0.2], [0.5, 0, 1.2], [-0.9, 0, 1], [-1.3, 0, -0.3], [0.1, 0, -1.3],
             [0.9, 1, 0.1], [0.3, 1, 0.8], [-0.7, 1, 0.6], [-0.9, 1, -0.3], [0.1, 1, -0.9]]
  - {name: can, shape: cylinder, radius: 0.5, length: 1.2, position: [0, 2.27, 0],
     rotation: [0, 0, 30], mass: 1, lock: [x, z, rx, ry, rz], color: orange}

lesson:
  source: src/physics/collision/convex/gjk.c
  steps:
    - title: Predict
      text: >-
        A cylinder has endless directions, so no list of axes will do. But it can say which of its
        points is furthest in any direction: its support point. How many such questions might it
        take to measure this gap of 0.5 m?
      restart: true
      view: *start
    - title: GJK
      text: >-
        Fewer than ten. Take every point of one shape from every point of the other: the gap is the
        distance from that set to the origin. GJK holds up to four of its points, a simplex, drawn
        above the shapes, and walks it towards the origin. In the panel, press First and then Later.
      restart: true
      view: &inspect {<<: *start, panels: [inspection]}
    - title: EPA
      text: >-
        Now they overlap by 0.2 m, so the simplex has caught the origin. EPA then pushes out
        whichever face is nearest to it, until that face is on the set's surface. Its distance is
        the depth. Press Space to see it undone.
      set: &sunk [can.position.y=1.5696]
      view: *inspect
    - title: Why
      text: >-
        A new convex shape needs only a support function to collide with all the others. The
        cylinder's, straight down, is (l/2) cos a + r sin a from its centre, and that is just how
        high it rests above the rock.
      restart: true
      view: {<<: *inspect, paused: false, overlays: [contacts]}

expect:
  - {label: Resting height, formula: 1 + (l/2) cos a + r sin a, body: can, at: 1.5, y: 1.7696,
     within: 0.005}
  - {label: Pushed out by, formula: the depth, body: can, measure: change, at: 1.5, y: 0.2,
     within: 0.005, set: *sunk}
