title: Cables, cloth and solids
notes: A cord, a sheet and a bar of the same soft rubber stretch under their own weight.
world: {sleep: false}
camera: {position: [1.2, 2, 5], target: [0, 1.45, 0]}
view: &start {paused: true, select: cord, panels: [], plots: [], overlays: []}

parameters:
  E: {value: 0.4, min: 0.2, max: 2, step: 0.1, label: Young's modulus E, unit: MPa}
  damping: 20
templates:
  - &rubber
    young: =E * 1e6
    poisson: 0
    damping: =damping
    pins: [{within: [[-2, 2.499, -1], [2, 2.501, 1]]}]
bodies:
  - {name: ground, shape: plane}
  - {name: beam, type: static, shape: box, size: [3, 0.1, 0.4], position: [0, 2.55, 0], mask: []}
soft:
  - {name: cord, <<: *rubber, type: cable, from: [-1.1, 2.5, 0], to: [-1.1, 0.5, 0], radius: 0.02,
     segments: 16, bending: false, color: orange}
  - {name: sheet, <<: *rubber, type: cloth, size: [0.75, 2], cells: [3, 8], thickness: 0.002,
     position: [-0.1, 1.5, 0], rotation: [90, 0, 0], color: teal}
  - {name: bar, <<: *rubber, type: solid, size: [0.25, 2, 0.25], cells: [1, 8, 1],
     position: [1, 1.5, 0], color: purple}

lesson:
  source: src/physics/soft_bodies/step/substeps.c
  steps:
    - title: Predict
      text: >-
        A cord of 2.5 kg, a sheet of 3 kg and a bar of 125 kg are each 2 m long, and are made of the
        same soft rubber. They will now hang under their own weight. Which will stretch most?
      restart: true
      view: *start
    - title: See
      text: >-
        They all stretch by the same amount. A thicker body is heavier, but it is stiffer by the same
        factor. The colours show the strain, which is greatest at the top, where the most weight
        hangs below.
      restart: true
      view: &running {<<: *start, paused: false, panels: [plots], plots: [height], overlays: [strain]}
    - title: Sound
      text: >-
        Without damping they bounce. A wave of stretching runs along each at the speed of sound,
        c = √(E / ρ), and it travels the length four times in each period.
      set: &bouncing [parameters.damping=0]
      view: *running
    - title: Why
      text: >-
        Each body is a mesh of small masses, and a sub-step is stable only if sound crosses less
        than one cell in it. The cord's E is now 40 MPa, up from 0.4. It stretches a hundredth as far, but
        its sound is 10 times as fast, so it needs many more sub-steps, which the inspector counts. A
        finer mesh costs more too, but gives the same stretch:


        topple run lessons/24-soft-bodies --sweep cord.segments=1,2,4,32
      set: &stiff [cord.young=4e7]
      view: {<<: *running, panels: [inspector]}

expect:
  - &stretch
    label: The cord's end
    formula: -ρ g L² / 2E
    body: cord
    measure: change
    at: 2
    bottom: =cord.density * gravity.y * 2^2 / (2 * cord.young)
  - {<<: *stretch, label: The sheet's end, body: sheet,
     bottom: =sheet.density * gravity.y * 2^2 / (2 * sheet.young)}
  - {<<: *stretch, label: The bar's end, body: bar,
     bottom: =bar.density * gravity.y * 2^2 / (2 * bar.young)}
  - label: The cord's period
    formula: 4 L / √(E / ρ)
    body: cord
    measure: period
    at: 2
    y: =4 * 2 / sqrt(cord.young / cord.density)
    set: *bouncing
  - {<<: *stretch, label: The stiff cord's end, within: 0.00001, set: *stiff}
