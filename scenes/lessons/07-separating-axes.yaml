title: Separating axes
notes: Two convex shapes are apart if, and only if, their projections on some axis are apart.
world: {narrowphase: sat}
camera: {position: [3.8, 3.4, 5.2], target: [0, 1.8, 0]}
view: &start {paused: true, select: upper, pair: lower, panels: [], overlays: []}

parameters:
  b: {value: 1, min: 0.6, max: 1.2, label: Upper edge b, unit: m}
bodies:
  - {name: ground, shape: plane}
  - {name: lower, type: static, shape: box, size: 1, position: [0, 1, 0], rotation: [0, 0, 45],
     color: teal}
  - {name: upper, shape: box, size: =b, position: [0, 2.6, 0], rotation: [45, 0, 0], mass: 1,
     lock: [x, z, rx, ry, rz], color: orange}

lesson:
  source: src/physics/collision/pairs/box_box.c
  steps:
    - title: Predict
      text: >-
        These cubes are apart. To prove it, find a direction along which they do not overlap. Each
        has three face normals. Will one of those six do?
      restart: true
      view: *start
    - title: Fifteen axes
      text: >-
        No. The panel lists each axis with its separation, and all six are negative. The gap appears
        only along the cross product of the two nearest edges. Each cube has three edge directions,
        which makes nine more axes. Click one to see the two projections on it.
      restart: true
      view: &inspect {<<: *start, panels: [inspection]}
    - title: Edge on edge
      text: >-
        The cube has dropped, and no axis has a gap. The one with the least overlap is the contact's
        normal. Two crossed edges touch at a single point.
      restart: true
      view: {<<: *inspect, paused: false, overlays: [contacts]}
    - title: Why
      text: >-
        A box on a face needs several points, or it would rock. So when a face normal has the least
        overlap, the other box's face is clipped to that face. These two squares overlap in an
        octagon, of which four corners are kept: see the last two rows of the list.
      set: &flat [lower.rotation.z=0, upper.rotation.x=0, upper.rotation.y=45]
      view: {<<: *inspect, paused: false, overlays: [contacts]}

expect:
  - {label: Height on crossed edges, formula: 1 + (a + b) / √2, body: upper, at: 1.5, within: 0.005,
     y: =lower.position.y + (lower.size.y + upper.size.y) / sqrt(2)}
  - {label: Height face on face, formula: 1 + (a + b) / 2, body: upper, at: 1.5, within: 0.005,
     y: =lower.position.y + (lower.size.y + upper.size.y) / 2, set: *flat}
