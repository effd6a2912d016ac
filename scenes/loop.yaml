title: Loop the loop
notes: >-
  To stay on the track at the top of a loop, a rolling marble must enter at √(27 g (R − r) / 7), which
  is 1.87 m/s in these hoops of 20 cm. The green marble has 110% of that speed, and goes round. The red
  one has 80%, so it leaves the track and falls across the hoop. The scene plays in slow motion.
camera: {position: [0.12, 0.17, 0.46], target: [0, 0.1, 0]}
view: {speed: 0.2, overlays: [trails]}
templates:
  hoop: &hoop {shape: mesh, file: meshes/hoop.obj, scale: 0.1, friction: 1, color: "#f0a030"}
  marble: &marble {shape: sphere, radius: 0.008, density: 2500, friction: 1}
bodies:
  - {name: table, shape: plane}
  - {<<: *hoop, name: left, position: [-0.12, 0.105, 0]}
  - {<<: *hoop, name: right, position: [0.12, 0.105, 0]}
  - {<<: *marble, name: fast, position: [-0.12, 0.013, 0], velocity: [2.052, 0, 0], angular_velocity: [0, 0, -256.5],
     color: green}
  - {<<: *marble, name: slow, position: [0.12, 0.013, 0], velocity: [1.493, 0, 0], angular_velocity: [0, 0, -186.6],
     color: red}
expect:
  - {label: the green marble reaches the top, formula: 5 mm + 2 R − r, body: fast, measure: max, at: 0.6, y: 0.197, within: 0.004}
  - {label: "the red one leaves at the height h, and flies a little higher", formula: h = 7 (v² / g + R − r) / 17, body: slow,
     measure: max, at: 0.6, y: 0.16, within: 0.01}
