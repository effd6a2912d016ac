title: Brachistochrone
notes: >-
  Three beads slide without friction between the same two heights. The straight wire is the shortest,
  but the cycloid is the quickest: it drops steeply, and gains its speed early. Try slow motion ([).
camera: {position: [3.2, 2, 6.2], target: [2.3, 1.7, 0]}
parameters:
  R: {value: 1.5, min: 1.2, max: 2, step: 0.1, label: Radius R of the rolling circle, unit: m}
  top: =0.3 + 2 * R
templates:
  bead: &bead {shape: sphere, radius: 0.11}
bodies:
  - {name: ground, shape: plane}
  - {<<: *bead, name: straight, position: [0, =top, -0.5], color: blue}
  - {<<: *bead, name: parabola, position: [0, =top, 0], color: gold}
  - {<<: *bead, name: cycloid, position: [0, =top, 0.5], color: red}
joints:
  - {name: line, type: path, a: straight, points: [[0, =top, -0.5], [=pi * R, 0.3, -0.5]]}
  - type: path
    a: parabola
    points: [[0, =top, 0], [=pi * R / 4, =0.3 + R * 9 / 8, 0], [=pi * R / 2, =0.3 + R / 2, 0],
             [=pi * R * 3 / 4, =0.3 + R / 8, 0], [=pi * R, 0.3, 0]]
  - name: curve
    type: path
    a: cycloid
    points: [[0, =top, 0.5],
             [=R * (0.1 - sin(0.1)), =0.3 + R * (1 + cos(0.1)), 0.5], [=R * (0.2 - sin(0.2)), =0.3 + R * (1 + cos(0.2)), 0.5],
             [=R * (0.35 - sin(0.35)), =0.3 + R * (1 + cos(0.35)), 0.5], [=R * (0.5 - sin(0.5)), =0.3 + R * (1 + cos(0.5)), 0.5],
             [=R * (0.75 - sin(0.75)), =0.3 + R * (1 + cos(0.75)), 0.5], [=R * (1 - sin(1)), =0.3 + R * (1 + cos(1)), 0.5],
             [=R * (1.3 - sin(1.3)), =0.3 + R * (1 + cos(1.3)), 0.5], [=R * (1.6 - sin(1.6)), =0.3 + R * (1 + cos(1.6)), 0.5],
             [=R * (1.9 - sin(1.9)), =0.3 + R * (1 + cos(1.9)), 0.5], [=R * (2.2 - sin(2.2)), =0.3 + R * (1 + cos(2.2)), 0.5],
             [=R * (2.5 - sin(2.5)), =0.3 + R * (1 + cos(2.5)), 0.5], [=R * (2.8 - sin(2.8)), =0.3 + R * (1 + cos(2.8)), 0.5],
             [=pi * R, 0.3, 0.5]]
expect:
  - {label: On the cycloid at 1 s, formula: "R (θ − sin θ), θ = t √(g/R)", body: cycloid, at: 1,
     x: =R * (sqrt(-gravity.y / R) - sin(sqrt(-gravity.y / R)))}
  - {label: Along the line at 1 s, formula: g t² sin α / 2, joint: line, at: 1,
     length: =-gravity.y / sqrt(4 + pi^2)}
  - {label: Top speed, formula: √(2 g h), body: cycloid, measure: max, at: 1.5, speed: =sqrt(-4 * gravity.y * R)}
