title: A pellet along a ray
notes: The worked example of chapter 5. The pellet flies from the eye through pixel (704, 334).
world: {gravity: [0, 0, 0]}
parameters:
  length: =hypot(64, 26, 360)
bodies:
  - {name: bar, type: static, shape: box, size: [1.6, 0.3, 0.3], position: [1.6, 2.65, 0]}
  - {name: pellet, shape: sphere, radius: 0.002, position: [0, 2, 9],
     velocity: [=64 / length, =26 / length, =-360 / length]}
view: {overlays: [trails]}
