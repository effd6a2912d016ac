// The part that every driver for another engine shares. A driver includes this file and defines
// the three peer_ functions.
//
// usage: DRIVER STEPS EVERY < SCENE        engines.py writes SCENE as a flat list of words
// It prints "T ms" for each step, and "S step body asleep position quaternion velocity spin" for
// each body after the last step, and after every EVERY steps unless that is 0.
#include <chrono>
#include <cstdio>
#include <cstdlib>
#include <iostream>
#include <string>
#include <vector>

struct WorldIn {
  float g[3];
  int sleep, workers, fast, bodies;
};
struct BodyIn {
  std::string type, shape;
  float dim[3], p[3], q[4], v[3], w[3], mass, friction, restitution;
  int collides;
  std::vector<float> points;
  std::vector<int> triangles;
  std::vector<std::vector<float>> parts; // of a compound: the points of each hull
};
struct JointIn {
  std::string type;
  int a, b;
  float anchor[3], axis[3];
  float cone, twist; // of a cone-twist joint: the limits each way, in radians
};                   // b = -1: the world
struct State {
  float p[3], q[4], v[3], w[3];
  int asleep;
};

void peer_create(const WorldIn &, std::vector<BodyIn> &, const std::vector<JointIn> &);
void peer_step();
State peer_state(int body);

template <class T, size_t N> void read(T (&a)[N]) {
  for (T &x : a) std::cin >> x;
}
template <class T> void read(std::vector<T> &a) {
  size_t n;
  std::cin >> n;
  a.resize(n);
  for (T &x : a) std::cin >> x;
}

int main(int, char **argv) {
  int steps = atoi(argv[1]), every = atoi(argv[2]), joint_count;
  WorldIn w;
  read(w.g);
  std::cin >> w.sleep >> w.workers >> w.fast >> w.bodies >> joint_count;
  std::vector<BodyIn> bodies(w.bodies);
  std::vector<JointIn> joints(joint_count);
  for (BodyIn &b : bodies) {
    std::cin >> b.type >> b.shape;
    read(b.dim), read(b.p), read(b.q), read(b.v), read(b.w);
    std::cin >> b.mass >> b.friction >> b.restitution >> b.collides;
    read(b.points), read(b.triangles);
    size_t part_count;
    std::cin >> part_count;
    b.parts.resize(part_count);
    for (std::vector<float> &part : b.parts) read(part);
  }
  for (JointIn &j : joints) {
    std::cin >> j.type >> j.a >> j.b;
    read(j.anchor), read(j.axis);
    std::cin >> j.cone >> j.twist;
  }
  peer_create(w, bodies, joints);
  for (int step = 0; step <= steps; step++) {
    if (step) {
      auto start = std::chrono::steady_clock::now();
      peer_step();
      printf("T %.6f\n",
             std::chrono::duration<double, std::milli>(std::chrono::steady_clock::now() - start)
                 .count());
    }
    if (step == steps || (every && step % every == 0))
      for (int i = 0; i < w.bodies; i++) {
        State s = peer_state(i);
        printf("S %d %d %d", step, i, s.asleep);
        for (float x : s.p) printf(" %.9g", x);
        for (float x : s.q) printf(" %.9g", x);
        for (float x : s.v) printf(" %.9g", x);
        for (float x : s.w) printf(" %.9g", x);
        puts("");
      }
  }
  fflush(stdout);
  _Exit(0);
}
