// Prints the microseconds that Matter.js takes for allBodies after one change.
const { Bodies, Composite } = require('matter-js');

const root = Composite.create();
for (let i = 0; i < 1000; i++) {
  const bodies = Array.from({ length: 10 }, () => Bodies.rectangle(0, 0, 10, 10));
  Composite.add(root, Composite.create({ bodies }));
}
const samples = Array.from({ length: 101 }, (_, i) => {
  const home = root.composites[i], body = home.bodies[0];
  Composite.add(Composite.remove(home, body), body);
  const start = performance.now();
  Composite.allBodies(root);
  return 1000 * (performance.now() - start);
});
console.log(samples.sort((a, b) => a - b)[50]);
