title: Picking
notes: From a pixel to a ray, and from the ray to a body.
camera: &front {position: [0.2, 2.4, 9], target: [0.2, 2, 0]}
view: &start {panels: [picking], select: plank, overlays: [], speed: 1}

bodies:
  - {name: ground, shape: plane}
  - {name: plank, type: kinematic, shape: box, size: [2.4, 0.25, 0.5], position: [-1.5, 2, 0],
     rotation: [0, 0, 40], color: orange}
  - name: frame
    type: static
    shape: compound
    position: [1.6, 2, 0]
    color: teal
    parts:
      - {shape: box, size: [1.6, 0.3, 0.3], position: [0, 0.65, 0]}
      - {shape: box, size: [1.6, 0.3, 0.3], position: [0, -0.65, 0]}
      - {shape: box, size: [0.3, 1, 0.3], position: [0.65, 0, 0]}
      - {shape: box, size: [0.3, 1, 0.3], position: [-0.65, 0, 0]}
  # Two weightless pellets, which stand for rays: one aimed at the hole and one at the bar.
  - {name: pellet, shape: sphere, radius: 0.06, position: [1.6, 2, 2], gravity: [0, 0, 0],
     color: red, repeat: {count: [1, 2, 1], step: 0.65}}

lesson:
  source: src/physics/shapes/ray.c
  steps:
    - title: From pixel to ray
      text: >-
        Move the cursor over the scene. The panel turns its pixel into a point on the camera's image
        plane, and that into a ray from the eye. The picked body is the first that the ray meets.
      restart: true
      view: *start
      camera: *front
    - title: Predict
      text: >-
        Testing the exact shape can be slow, so engines test a simple bounding volume first. Three
        are drawn around the plank: a sphere, an axis-aligned bounding box (AABB) and an oriented
        box. Which one is most often hit when the plank is not? Point near the plank to find out.
      restart: true
      view: *start
      camera: *front
    - title: Turn it
      text: >-
        The sphere never changes, but is mostly empty. The AABB is tight only when the plank is
        level or upright. The oriented box always fits: its test transforms the ray into the body's
        frame, where the box is an AABB again.
      set: [plank.angular_velocity.z=0.5]
      view: *start
      camera: *front
    - title: Why
      text: >-
        Point through the hole: the ray hits all three bounding volumes, but not the frame. A
        bounding volume can rule a hit out, but cannot confirm one. The two pellets fly as rays
        would. Both enter the bounding volumes, but only one hits the exact shape.
      set: &shoot [pellet.velocity.z=-1]
      view: {<<: *start, select: frame}
      camera: {position: [3.2, 2.6, 7], target: [1.4, 2, 0]}

expect:
  - {label: Pellet through the hole, formula: z₀ + v t, body: pellet.0, at: 3, within: 0.001,
     z: =pellet.0.position.z + pellet.0.velocity.z * 3, set: *shoot}
  - {label: Pellet at the bar, formula: half the depth + r, body: pellet.1, at: 3, within: 0.005,
     z: =frame.position.z + frame.parts.0.size.z / 2 + pellet.1.radius, set: *shoot}
