// The tests share these scenes.

export const CRATE = `
camera: {position: [3, 4, 9], target: [0, 1, 0]}
bodies:
  - {name: ground, shape: plane}
  - {name: crate, shape: box, position: [0, 0.5, 0]}
`;

export const WITH_MESH = `${CRATE}  - {name: tip, shape: hull, file: tip.obj, position: [2, 0, 0]}\n`;

export const TETRAHEDRON = `
v 0 0 0
v 1 0 0
v 0 1 0
v 0 0 1
f 1 3 2
f 1 2 4
f 1 4 3
f 2 3 4
`;
