title: GJK and EPA
notes: Distance and depth for any two convex shapes, using only their support points.
world: {narrowphase: gjk}
camera: {position: [4.5, 6.8, 8.5], target: [0, 2.6, 0]}
view: &start {paused: true, select: can, pair: rock, panels: [], overlays: []}

parameters:
  a: {value: 30, min: 5, max: 60, step: 1, label: Tilt a, unit: degrees}
  gap: 0.5 # m between the rock and the can
bodies:
  - {name: ground, shape: plane}
  - name: rock
    type: static
    shape: hull
    color: teal
    points: [[1.3, 0, 0.2], [0.5, 0, 1.2], [-0.9, 0, 1], [-1.3, 0, -0.3], [0.1, 0, -1.3],
             [0.9, 1, 0.1], [0.3, 1, 0.8], [-0.7, 1, 0.6], [-0.9, 1, -0.3], [0.1, 1, -0.9]]
  - {name: can, shape: cylinder, radius: 0.5, length: 1.2, rotation: [0, 0, =a],
     position: [0, =1 + 0.6 * cos(rad(a)) + 0.5 * sin(rad(a)) + gap, 0],
     mass: 1, lock: [x, z, rx, ry, rz], color: orange}

lesson:
  source: src/physics/collision/convex/gjk.c
  steps:
    - title: Predict
      text: >-
        A cylinder has infinitely many surface normals, so no list of axes is enough. But it is easy
        to find its furthest point in any direction, which is called the support point. How many
        support points might it take to measure this gap of 0.5 m?
      restart: true
      view: *start
    - title: GJK
      text: >-
        It takes fewer than ten. Subtract every point of one shape from every point of the other to
        get their Minkowski difference. The gap is the distance from that set to the origin. GJK
        keeps a simplex of up to four of its points, drawn above the shapes, and moves it towards
        the origin. In the panel, press First and then Later.
      restart: true
      view: &inspect {<<: *start, panels: [inspection]}
    - title: EPA
      text: >-
        Now the shapes overlap by 0.2 m, so the simplex contains the origin. EPA expands it into a
        polytope, always at the face nearest to the origin, until that face lies on the surface of
        the Minkowski difference. The distance to that face is the penetration depth. Press Space to
        see the overlap resolved.
      set: &sunk [parameters.gap=-0.2]
      view: *inspect
    - title: Why
      text: >-
        A new convex shape needs only a support function to collide with all the others. Straight
        down, this cylinder's support point is (l/2) cos a + r sin a below its centre, which is
        exactly how high the centre rests above the rock.
      restart: true
      view: {<<: *inspect, paused: false, overlays: [contacts]}

expect:
  - label: Resting height
    formula: 1 + (l/2) cos a + r sin a
    body: can
    at: 1.5
    y: =1 + can.length / 2 * cos(rad(can.rotation.z)) + can.radius * sin(rad(can.rotation.z))
    within: 0.005
  - label: Pushed out by
    formula: the depth
    body: can
    measure: change
    at: 1.5
    y: =1 + can.length / 2 * cos(rad(can.rotation.z)) + can.radius * sin(rad(can.rotation.z))
      - can.position.y
    within: 0.005
    set: *sunk
