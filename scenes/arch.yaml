title: Two arches
notes: >-
  These stones have no mortar. An arch stands if a line of thrust fits inside it, and for a semicircle
  that needs a thickness of 0.1075 of its radius. Both radii are 1 m. The near arch is 11.5 cm thick,
  and stands. The far one is 10 cm thick: its crown sinks, its sides spread, and it falls.
camera: {position: [2.1, 1.3, 2.7], target: [0, 0.42, -0.5]}
templates:
  thick: &thick
    shape: hull
    density: 2300
    friction: 1
    points: [[-0.0610865, -0.0821443, -0.15], [-0.0610865, 0.0821443, -0.15],
             [0.0534759, -0.0921672, -0.15], [0.0534759, 0.0921672, -0.15],
             [-0.0610865, -0.0821443, 0.15], [-0.0610865, 0.0821443, 0.15],
             [0.0534759, -0.0921672, 0.15], [0.0534759, 0.0921672, 0.15]]
  thin: &thin
    shape: hull
    density: 2300
    friction: 1
    points: [[-0.053615, -0.082798, -0.15], [-0.053615, 0.082798, -0.15],
             [0.0460044, -0.0915135, -0.15], [0.0460044, 0.0915135, -0.15],
             [-0.053615, -0.082798, 0.15], [-0.053615, 0.082798, 0.15],
             [0.0460044, -0.0915135, 0.15], [0.0460044, 0.0915135, 0.15]]
bodies:
  - {name: ground, shape: plane, friction: 1}
  - {<<: *thick, name: thick1, position: [0.9961947, 0.0871557, 0], rotation: [0, 0, 5], color: "#e3c08a"}
  - {<<: *thick, name: thick2, position: [0.9659258, 0.258819, 0], rotation: [0, 0, 15], color: "#d2a868"}
  - {<<: *thick, name: thick3, position: [0.9063078, 0.4226183, 0], rotation: [0, 0, 25], color: "#e3c08a"}
  - {<<: *thick, name: thick4, position: [0.819152, 0.5735764, 0], rotation: [0, 0, 35], color: "#d2a868"}
  - {<<: *thick, name: thick5, position: [0.7071068, 0.7071068, 0], rotation: [0, 0, 45], color: "#e3c08a"}
  - {<<: *thick, name: thick6, position: [0.5735764, 0.819152, 0], rotation: [0, 0, 55], color: "#d2a868"}
  - {<<: *thick, name: thick7, position: [0.4226183, 0.9063078, 0], rotation: [0, 0, 65], color: "#e3c08a"}
  - {<<: *thick, name: thick8, position: [0.258819, 0.9659258, 0], rotation: [0, 0, 75], color: "#d2a868"}
  - {<<: *thick, name: thick9, position: [0.0871557, 0.9961947, 0], rotation: [0, 0, 85], color: "#e3c08a"}
  - {<<: *thick, name: thick10, position: [-0.0871557, 0.9961947, 0], rotation: [0, 0, 95], color: "#d2a868"}
  - {<<: *thick, name: thick11, position: [-0.258819, 0.9659258, 0], rotation: [0, 0, 105], color: "#e3c08a"}
  - {<<: *thick, name: thick12, position: [-0.4226183, 0.9063078, 0], rotation: [0, 0, 115], color: "#d2a868"}
  - {<<: *thick, name: thick13, position: [-0.5735764, 0.819152, 0], rotation: [0, 0, 125], color: "#e3c08a"}
  - {<<: *thick, name: thick14, position: [-0.7071068, 0.7071068, 0], rotation: [0, 0, 135], color: "#d2a868"}
  - {<<: *thick, name: thick15, position: [-0.819152, 0.5735764, 0], rotation: [0, 0, 145], color: "#e3c08a"}
  - {<<: *thick, name: thick16, position: [-0.9063078, 0.4226183, 0], rotation: [0, 0, 155], color: "#d2a868"}
  - {<<: *thick, name: thick17, position: [-0.9659258, 0.258819, 0], rotation: [0, 0, 165], color: "#e3c08a"}
  - {<<: *thick, name: thick18, position: [-0.9961947, 0.0871557, 0], rotation: [0, 0, 175], color: "#d2a868"}
  - {<<: *thin, name: thin1, position: [0.9961947, 0.0871557, -1.3], rotation: [0, 0, 5], color: "#a9b1bb"}
  - {<<: *thin, name: thin2, position: [0.9659258, 0.258819, -1.3], rotation: [0, 0, 15], color: "#8d97a3"}
  - {<<: *thin, name: thin3, position: [0.9063078, 0.4226183, -1.3], rotation: [0, 0, 25], color: "#a9b1bb"}
  - {<<: *thin, name: thin4, position: [0.819152, 0.5735764, -1.3], rotation: [0, 0, 35], color: "#8d97a3"}
  - {<<: *thin, name: thin5, position: [0.7071068, 0.7071068, -1.3], rotation: [0, 0, 45], color: "#a9b1bb"}
  - {<<: *thin, name: thin6, position: [0.5735764, 0.819152, -1.3], rotation: [0, 0, 55], color: "#8d97a3"}
  - {<<: *thin, name: thin7, position: [0.4226183, 0.9063078, -1.3], rotation: [0, 0, 65], color: "#a9b1bb"}
  - {<<: *thin, name: thin8, position: [0.258819, 0.9659258, -1.3], rotation: [0, 0, 75], color: "#8d97a3"}
  - {<<: *thin, name: thin9, position: [0.0871557, 0.9961947, -1.3], rotation: [0, 0, 85], color: "#a9b1bb"}
  - {<<: *thin, name: thin10, position: [-0.0871557, 0.9961947, -1.3], rotation: [0, 0, 95], color: "#8d97a3"}
  - {<<: *thin, name: thin11, position: [-0.258819, 0.9659258, -1.3], rotation: [0, 0, 105], color: "#a9b1bb"}
  - {<<: *thin, name: thin12, position: [-0.4226183, 0.9063078, -1.3], rotation: [0, 0, 115], color: "#8d97a3"}
  - {<<: *thin, name: thin13, position: [-0.5735764, 0.819152, -1.3], rotation: [0, 0, 125], color: "#a9b1bb"}
  - {<<: *thin, name: thin14, position: [-0.7071068, 0.7071068, -1.3], rotation: [0, 0, 135], color: "#8d97a3"}
  - {<<: *thin, name: thin15, position: [-0.819152, 0.5735764, -1.3], rotation: [0, 0, 145], color: "#a9b1bb"}
  - {<<: *thin, name: thin16, position: [-0.9063078, 0.4226183, -1.3], rotation: [0, 0, 155], color: "#8d97a3"}
  - {<<: *thin, name: thin17, position: [-0.9659258, 0.258819, -1.3], rotation: [0, 0, 165], color: "#a9b1bb"}
  - {<<: *thin, name: thin18, position: [-0.9961947, 0.0871557, -1.3], rotation: [0, 0, 175], color: "#8d97a3"}
expect:
  - {label: the thick arch stands, formula: R cos 5°, body: thick9, at: 10, y: 0.9962, within: 0.02}
  - {label: the thin arch falls, formula: t / R < 0.1075, body: thin9, at: 5, y: {at_most: 0.5}}
