title: Spinning coins
notes: >-
  Two coins, 23 mm across, roll on their rims while their centres stand still. The point of contact
  runs round 12 times a second. Nothing slows the gold coin. The silver one has rolling friction, so
  it sinks, and as it does its wobble gets faster, until it lies flat.
camera: {position: [0.02, 0.045, 0.085], target: [0, 0.005, 0]}
templates:
  coin: &coin {shape: cylinder, radius: 0.0116, length: 0.0023, density: 7700, rotation: [40, 0, 0],
               angular_velocity: [0, 34.874, -34.078]}
bodies:
  - {name: table, shape: plane}
  - {<<: *coin, name: ideal, position: [-0.02, 0.008337, 0], color: gold}
  - {<<: *coin, name: real, position: [0.02, 0.008337, 0], rolling_friction: 0.01, color: "#8f9aa8"}
expect:
  - {label: time for one wobble, formula: "2π √(r sin α / 4 g), less 3.9% for its thickness", body: ideal,
     measure: period, at: 3, wx: 0.0832, within: 0.003}
  - {label: the gold coin keeps its energy, body: ideal, measure: ratio, at: 3, energy: 1, within: 0.005}
  - {label: and never rises, formula: r sin α + ½ h cos α, body: ideal, measure: max, at: 15, y: 0.00834, within: 0.0003}
  - {label: the silver coin lies flat, formula: h / 2, body: real, at: 15, y: 0.00115, within: 0.0002}
