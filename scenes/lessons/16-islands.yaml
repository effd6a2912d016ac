title: Types, filters and sleep
notes: An engine saves most of its time by skipping pairs and bodies that need no work.
camera: {position: [0, 4.5, 13], target: [0, 1, 0]}
view: &start {paused: true, speed: 1, overlays: []}

templates:
  - &stack {shape: box, size: 0.8, mass: 1, repeat: {count: [1, 3, 1], step: 0.8}}
bodies:
  - {name: ground, shape: plane}
  - {name: left, <<: *stack, position: [-2, 0.4, -1]}
  - {name: middle, <<: *stack, position: [-0.2, 0.4, -1]}
  - {name: right, <<: *stack, position: [1.6, 0.4, -1]}
  - {name: pusher, type: kinematic, shape: box, size: [0.4, 0.5, 1.2], position: [-4.6, 0.3, -1],
     color: purple}
  - {name: shelf, type: static, shape: box, size: [2.2, 0.1, 1], position: [4, 1.45, 2], group: 1,
     color: teal}
  - {name: solid, shape: sphere, radius: 0.3, position: [3.5, 2.5, 2], color: orange}
  - {name: ghost, shape: sphere, radius: 0.3, position: [4.5, 2.5, 2], mask: [0], color: white}

lesson:
  source: src/physics/islands/islands.c
  steps:
    - title: Predict
      text: >-
        The shelf is static: nothing moves it. It is in group 1, and all else is in group 0. The
        white ball's mask lists only group 0. Where will each ball come to rest?
      predict: White ball's height
      restart: true
      view: *start
    - title: Filters
      text: >-
        The white ball falls through the shelf, and stops on the ground. Two bodies collide only if
        each has the other's group in its mask. A pair that fails is dropped before any shapes are
        compared.
      restart: true
      view: {<<: *start, paused: false, speed: 0.5}
    - title: Islands
      text: >-
        Each outline is an island: bodies that touch, and so must be solved together. The islands
        all touch the ground, but a static body transmits no impulses, so it does not connect them.
        Drag a box to another stack and see it join that island.
      set: &awake [sleep=false]
      view: {<<: *start, paused: false, overlays: [islands]}
    - title: Sleep
      text: >-
        An island that has been still for half a second falls asleep, and costs nothing. The purple
        pusher is kinematic: it keeps its velocity whatever it meets. It wakes one stack after
        another, because an island always wakes as a whole.
      set: &pushed [pusher.velocity.x=0.6]
      view: {<<: *start, paused: false, overlays: [sleep]}

expect:
  - {label: Orange ball's height, formula: shelf + r, body: solid, at: 1.5, within: 0.005,
     y: =shelf.position.y + shelf.size.y / 2 + solid.radius}
  - {label: White ball's height, formula: r, body: ghost, at: 1.5, y: =ghost.radius, within: 0.005}
  - {label: Islands, formula: 3 stacks + 2 balls, at: 1, islands: 5, within: 0, set: *awake}
  - {label: Awake at 3 s, formula: the pusher, at: 3, awake: 1, within: 0, set: *pushed}
  - {label: Awake at 4 s, formula: the pusher + 1 stack, at: 4, awake: 4, within: 0, set: *pushed}
