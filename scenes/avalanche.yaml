title: An avalanche too heavy for 60 Hz
notes: >-
  With 32,000 crates, a step takes longer than the 16.7 ms that it simulates. Physics runs in smooth
  slow motion while the camera stays responsive. Choose the coupled loop to see what one thread
  would do. For another size, start it with --set crate.repeat.count.y=5.
world: {sleep: false}
camera: {position: [52, 36, 64], target: [0, 7, 0]}
view: {panels: [timing]}
bodies:
  - {name: ground, shape: plane}
  - name: crate
    shape: box
    size: 0.8
    position: [-23.4, 1, -23.4]
    rotation: [12, 0, 17]
    repeat: {count: [40, 20, 40], step: [1.2, 1.3, 1.2], jitter: 0.05, seed: 1}
