title: A six-dof joint
notes: >-
  Each of the six degrees of freedom can be free, locked or limited. This tray may sink 0.4 m and
  tilt 12° about x and z, but not slide or turn. Move the weight, and the balls follow it.
camera: {position: [3.5, 4.4, 5.8], target: [0, 1.1, 0]}
bodies:
  - {name: ground, shape: plane}
  - {name: pedestal, type: static, shape: cylinder, radius: 0.2, length: 1.1, position: [0, 0.55, 0], color: darkgray}
  - name: tray
    shape: compound
    mass: 30
    position: [0, 1.6, 0]
    angular_damping: 2
    color: white
    parts:
      - {shape: box, size: [3.6, 0.1, 3.6]}
      - {shape: box, size: [0.1, 0.35, 3.6], position: [-1.75, 0.225, 0]}
      - {shape: box, size: [0.1, 0.35, 3.6], position: [1.75, 0.225, 0]}
      - {shape: box, size: [3.4, 0.35, 0.1], position: [0, 0.225, -1.75]}
      - {shape: box, size: [3.4, 0.35, 0.1], position: [0, 0.225, 1.75]}
  - {name: weight, shape: box, size: 0.55, mass: 20, position: [1.2, 1.925, 0.8], color: darkgray}
  - {name: ball, shape: sphere, radius: 0.16, mass: 0.3, position: [-1.2, 1.81, -1.2],
     repeat: {count: [4, 1, 4], step: 0.45}}
joints:
  - {name: mount, type: six-dof, a: tray, b: pedestal, axes: {y: [-0.4, 0], rx: [-12, 12], rz: [-12, 12]}}
expect:
  - {label: the tray sinks to its limit, body: tray, at: 4,
     y: =tray.position.y + mount.axes.y.low, within: 0.01}
  - {label: it tilts to both limits, formula: cos θ = cos α cos β, body: tray, at: 4,
     tilt: "=deg(acos(cos(rad(mount.axes.rx.high)) * cos(rad(mount.axes.rz.low))))", within: 0.5}
