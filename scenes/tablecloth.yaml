title: The tablecloth trick
notes: >-
  Friction gives a dish the acceleration μ g however fast the cloth moves under it. So a quick pull
  leaves it little time to gain speed, and the dishes stay. Select the rod and slow it down.
parameters:
  speed: 5
camera: {position: [0.9, 1.9, 2.6], target: [0.25, 0.7, 0]}
view: {speed: 0.25}
templates:
  china: &china {shape: cylinder, density: 1200, friction: 0.3, color: white}
bodies:
  - {name: ground, shape: plane}
  - {name: table, type: static, shape: box, size: [1.6, 0.05, 1], position: [0, 0.725, 0], friction: 0.3,
     color: brown}
  - {name: leg, type: static, shape: box, size: [0.06, 0.7, 0.06], position: [-0.7, 0.35, -0.4], color: brown,
     repeat: {count: [2, 1, 2], step: [1.4, 0, 0.8]}}
  - {name: rod, type: kinematic, shape: capsule, radius: 0.012, length: 0.9, rotation: [90, 0, 0],
     position: [0.82, 0.765, 0], velocity: [=speed, 0, 0]}
  - {<<: *china, name: plate, radius: 0.12, length: 0.02, position: [0.1, 0.763, 0.2]}
  - {<<: *china, name: cup, radius: 0.05, length: 0.08, position: [-0.2, 0.793, -0.15], color: skyblue}
  - {<<: *china, name: pot, radius: 0.09, length: 0.14, position: [0.25, 0.823, -0.2], color: gold}
soft:
  - name: cloth
    type: cloth
    size: [1.4, 0.9]
    cells: [14, 9]
    position: [0.1, 0.7515, 0]
    velocity: [=speed, 0, 0]
    young: 1.0e+8
    friction: 0.3
    self_collision: false
    color: crimson
    pins:
      - {within: [[0.79, 0.7, -0.5], [0.81, 0.8, 0.5]], body: rod}
expect:
  - {label: the plate's acceleration, formula: μ g, body: plate, measure: rate, from: 0.03, at: 0.11, within: 0.3,
     vx: =-sqrt(plate.friction * cloth.friction) * gravity.y,
     valid_if: =rod.velocity.x > 1 and rod.velocity.x < 5.2, otherwise: the cloth does not slide under it all that time}
  - {label: the plate stays on the table, body: plate, at: 0.8, y: =0.75 + plate.length / 2, within: 0.003}
