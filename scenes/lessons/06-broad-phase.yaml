title: Broad phases
notes: Finding the few pairs that may touch, without trying them all.
world: {broadphase: brute, substeps: 4}
camera: &cloud {position: [21, 14, 27], target: [5.5, 4.5, 4]}
view: &start {paused: true, speed: 1, panels: [algorithms], overlays: []}

parameters:
  layers: {value: 10, min: 2, max: 10, step: 1, label: Layers of beads}
bodies:
  - {name: ground, shape: plane}
  # Elastic beads, which bounce for ever as if on upright wires.
  - {name: bead, shape: sphere, radius: 0.2, position: [0, 1, 0], restitution: 1, friction: 0,
     lock: [x, z], repeat: {count: [10, =layers, 10], step: [1.2, 1, 1],
                            jitter: [0, 0.25, 0]}}

lesson:
  source: src/physics/broadphase/sweep_and_prune.c
  steps:
    - title: Predict
      text: >-
        There are 1,000 beads and the ground. If each is tested against every other, how many tests
        is that? And with four times the beads?
      predict: Tests in the first step
      restart: true
      view: *start
      camera: *cloud
    - title: Brute force
      text: >-
        Brute force makes half a million tests in the first step. Later steps test only the beads
        that have left their slightly enlarged ("fat") bounding boxes, but each of those is still
        tested against all the rest.
      restart: true
      view: &running {<<: *start, paused: false}
      camera: *cloud
    - title: Sweep and prune
      text: >-
        Sort the boxes along x, and test only those that overlap there. The beads stand in 10 slices
        of 100, so nine tests in ten are saved. Within a slice it is still brute force.
      set: &sweep [broadphase=sweep]
      view: *running
      camera: *cloud
    - title: A tree of boxes
      text: >-
        Here are just 100 beads, in slow motion, in a bounding volume hierarchy. Each box holds up
        to four smaller boxes or beads. A bead that misses a box skips everything inside it. As the
        beads move, the boxes are refitted, and now and then they are rebuilt.
      set: [broadphase=tree, bead.repeat.count.z=1]
      view: {<<: *running, speed: 0.2, overlays: [tree]}
      camera: {position: [5.4, 6, 20], target: [5.4, 5, 0]}
    - title: The tree at work
      text: >-
        Here are all 1,000 again. Each bead's search descends a few levels of the tree, so it takes
        about log n tests however the beads are laid out.
      set: &tree [broadphase=tree]
      view: *running
      camera: *cloud
    - title: Why
      text: >-
        With 4,000 beads, brute force would make 16 times the tests, and the tree makes about 5
        times. Switch between them in the panel: the motion is exactly the same. To compare their
        times:


        topple run lessons/06-broad-phase --sweep broadphase=brute,sweep,tree
      set: &many [broadphase=tree, bead.repeat.count.x=20, bead.repeat.count.z=20]
      view: *running
      camera: {position: [40, 24, 52], target: [12, 3, 9]}

expect: # all in the first step, when every box is new
  - label: Tests in the first step
    formula: n (n - 1) / 2
    at: 0.01
    bounds_tests: =(bead.repeat.count.x * bead.repeat.count.y * bead.repeat.count.z + 1)
      * bead.repeat.count.x * bead.repeat.count.y * bead.repeat.count.z / 2
    within: 0
    valid_if: =broadphase.brute
    otherwise: it is that of brute force
  - label: First step by sweep
    formula: slices × m (m - 1) / 2 + beads
    at: 0.01
    bounds_tests: =bead.repeat.count.x * bead.repeat.count.y * bead.repeat.count.z
      * ((bead.repeat.count.y * bead.repeat.count.z - 1) / 2 + 1)
    within: 0
    valid_if: =broadphase.sweep
    otherwise: it is that of sweep and prune
    set: *sweep
  - &logarithmic
    label: First step by tree
    formula: 4 n log₂ n
    at: 0.01
    bounds_tests:
      at_most: =4 * bead.repeat.count.x * bead.repeat.count.y * bead.repeat.count.z
        * log2(bead.repeat.count.x * bead.repeat.count.y * bead.repeat.count.z)
    valid_if: =broadphase.tree
    otherwise: it is that of the tree
    set: *tree
  - {<<: *logarithmic, label: With four times the beads, set: *many}
