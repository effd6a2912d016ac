title: Buoyancy
notes: Density decides how deep a body floats, and its shape decides which way up.
world: {sleep: false}
camera: {position: [1.5, 2.2, 7], target: [0, 0, 0]}
view: &start {paused: true, select: raft, panels: [], plots: [], overlays: []}

parameters:
  density: {value: 500, min: 200, max: 800, step: 10, label: Raft's density, unit: kg/m³}
templates:
  # The damping stands for the waves that would carry a real body's energy away.
  - &wood {shape: box, damping: 1.5, angular_damping: 1.5}
bodies:
  - {name: bed, shape: plane, position: [0, -2, 0]}
  # It starts 8 cm above the height at which it floats.
  - {name: raft, <<: *wood, size: [2, 0.5, 2], density: =density,
     position: [-1.4, =0.33 - density / 2000, 0], color: orange}
  - {name: log, <<: *wood, size: [1, 1, 3], density: 500, position: [1.4, 0, 0], rotation: [0, 0, 2],
     color: tan}
forces:
  - {name: water, type: water}

lesson:
  source: src/physics/forces/fluid.c
  steps:
    - title: Predict
      text: >-
        The raft and the square log are both half as dense as water, so each will float half under.
        Will both stay the way up that they are now?
      restart: true
      view: *start
    - title: See
      text: >-
        The raft does, but the log rolls until a corner points up. Each sinks until it displaces its
        own weight of water. Move the slider, and the raft's draught d follows its density.
      restart: true
      view: &running {<<: *start, paused: false}
    - title: Bobbing
      text: >-
        Each centimetre deeper adds the same buoyancy, so the water acts as a spring. With no drag
        or damping, the raft bobs with the period of a pendulum whose length is its draught.
      set: &bobbing [raft.damping=0, raft.drag=0]
      view: {<<: *running, panels: [plots], plots: [height]}
    - title: Why
      text: >-
        When a body tilts, more of its low side is under water, so the buoyancy moves that way. On a
        wide body it moves past the centre of mass, and turns the body back. This log is only 30%
        wider than before, and it floats flat.
      set: &wide [log.size.x=1.3]
      view: {<<: *running, select: log}

expect:
  - {label: Height of the raft's centre, formula: H/2 - d, body: raft, at: 10, within: 0.002,
     y: =water.level + raft.size.y / 2 - raft.mass / (water.density * raft.size.x * raft.size.z)}
  - {label: Log's tilt, formula: a corner up, body: log, at: 10, tilt: 45, within: 1,
     valid_if: =abs(log.size.x - log.size.y) < 0.001 and abs(log.density / water.density - 0.5) < 0.2,
     otherwise: it is for a square log of about half the density of water}
  - {label: Period of bobbing, formula: 2π √(d/g), body: raft, measure: period, at: 4, set: *bobbing,
     y: =2 * pi * sqrt(raft.mass / (water.density * raft.size.x * raft.size.z) / -gravity.y)}
  - {label: Wide log's tilt, formula: "0 if w² > 6 d (H - d)", body: log, at: 10, tilt: 0, within: 0.5,
     valid_if: =log.size.x^2 > 6 * log.size.y^2 * log.density / water.density * (1 - log.density / water.density),
     otherwise: it is too narrow to float flat, set: *wide}
