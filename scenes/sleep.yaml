title: Sleep
notes: >-
  An island of bodies that has been still for a while stops being simulated, until something touches
  it. One stack sleeps after the usual half second, one after 4 s, and the red top crate keeps its
  whole stack awake.
camera: {position: [3, 4.5, 11], target: [0, 1.7, 0]}
view: {overlays: [sleep]}
templates:
  stack: &stack {shape: box, size: 0.9, repeat: {count: [1, 4, 1], step: [0, 0.9, 0], turn: 12}}
bodies:
  - {name: ground, shape: plane}
  - {<<: *stack, name: quick, position: [-3, 0.45, 0], color: teal}
  - {<<: *stack, name: slow, sleep_time: 4, position: [0, 0.45, 0], color: gold}
  - {<<: *stack, name: kept, position: [3, 0.45, 0], color: orange}
  - {name: restless, shape: box, size: 0.6, can_sleep: false, position: [3, 3.9, 0], color: red}
expect:
  - {body: quick.0, at: =quick.sleep_time + 1.5, asleep: 1}
  - {body: slow.0, at: =slow.sleep_time / 2, asleep: 0}
  - {body: slow.0, at: =slow.sleep_time + 2, asleep: 1}
  - {body: kept.0, at: 6, asleep: 0}
