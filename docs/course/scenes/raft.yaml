title: A raft that bobs and rolls
notes: The worked example of chapter 22, with nothing to damp it.
world: {sleep: false}
bodies:
  - {name: raft, shape: box, size: [2, 0.5, 2], density: 500, drag: 0, position: [0, 0.02, 0],
     rotation: [0, 0, 2]}
forces:
  - {type: water}
