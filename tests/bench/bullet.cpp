// Debian's Bullet at its defaults (10 iterations, one thread), with a thin hull margin.
#include "driver.h"
#include <btBulletDynamicsCommon.h>

static btDiscreteDynamicsWorld *world;
static std::vector<btRigidBody *> all;
static std::vector<btVector3> centers; // of mass, in each body's own frame
struct Kinematic {
  btRigidBody *body;
  btVector3 velocity, spin;
};
static std::vector<Kinematic> kinematic;
static btVector3 V(const float *a) { return {a[0], a[1], a[2]}; }

static btCollisionShape *hull_of(std::vector<float> &points) {
  auto *hull = new btConvexHullShape(points.data(), points.size() / 3, 12);
  hull->setMargin(0.02f);
  return hull;
}

// Bullet takes a body's origin for its centre of mass, so a compound's parts are moved around the
// mean of their points.
static btVector3 center_of(const BodyIn &b) {
  btVector3 sum(0, 0, 0);
  for (const std::vector<float> &part : b.parts)
    for (size_t i = 0; i < part.size(); i += 3)
      sum += V(&part[i]) * 3 / part.size() / b.parts.size();
  return sum;
}

static btCollisionShape *shape_of(BodyIn &b) {
  if (b.shape == "box") return new btBoxShape(V(b.dim) / 2);
  if (b.shape == "sphere") return new btSphereShape(b.dim[0]);
  if (b.shape == "capsule") return new btCapsuleShape(b.dim[0], b.dim[1]);
  if (b.shape == "hull") return hull_of(b.points);
  if (b.shape == "compound") {
    auto *compound = new btCompoundShape;
    for (std::vector<float> &part : b.parts)
      compound->addChildShape(btTransform(btQuaternion::getIdentity(), -center_of(b)),
                              hull_of(part));
    return compound;
  }
  return new btBvhTriangleMeshShape(
      new btTriangleIndexVertexArray(b.triangles.size() / 3, b.triangles.data(), 12,
                                     b.points.size() / 3, b.points.data(), 12),
      true);
}

void peer_create(const WorldIn &w, std::vector<BodyIn> &bodies,
                 const std::vector<JointIn> &joints) {
  auto *config = new btDefaultCollisionConfiguration;
  world = new btDiscreteDynamicsWorld(new btCollisionDispatcher(config), new btDbvtBroadphase,
                                      new btSequentialImpulseConstraintSolver, config);
  world->setGravity(V(w.g));
  world->setForceUpdateAllAabbs(false);
  for (BodyIn &b : bodies) {
    btCollisionShape *shape = shape_of(b);
    float mass = b.type == "dynamic" ? b.mass : 0;
    btVector3 inertia(0, 0, 0);
    if (mass) shape->calculateLocalInertia(mass, inertia);
    btRigidBody::btRigidBodyConstructionInfo info(mass, nullptr, shape, inertia);
    info.m_startWorldTransform = btTransform({b.q[0], b.q[1], b.q[2], b.q[3]}, V(b.p)) *
                                 btTransform(btQuaternion::getIdentity(), center_of(b));
    info.m_friction = sqrtf(b.friction); // Bullet multiplies the two bodies' values
    info.m_restitution = sqrtf(b.restitution);
    auto *body = new btRigidBody(info);
    body->setLinearVelocity(V(b.v));
    body->setAngularVelocity(V(b.w));
    if (!w.sleep && mass) body->setActivationState(DISABLE_DEACTIVATION);
    if (w.fast && mass) body->setCcdMotionThreshold(0.05f), body->setCcdSweptSphereRadius(0.04f);
    if (b.collides)
      world->addRigidBody(body);
    else
      world->addRigidBody(body, 1, 0);
    if (b.type == "kinematic") {
      body->setCollisionFlags(btCollisionObject::CF_KINEMATIC_OBJECT);
      body->setActivationState(DISABLE_DEACTIVATION);
      kinematic.push_back({body, V(b.v), V(b.w)});
    }
    centers.push_back(center_of(b));
    all.push_back(body);
  }
  for (const JointIn &j : joints) {
    btRigidBody &a = *all[j.a], &b = j.b < 0 ? btTypedConstraint::getFixedBody() : *all[j.b];
    btTransform to_a = a.getWorldTransform().inverse(), to_b = b.getWorldTransform().inverse();
    btVector3 p = V(j.anchor), axis = V(j.axis);
    btTransform frame(shortestArcQuat({1, 0, 0}, axis), p);
    if (j.type == "cone-twist") {
      auto *joint = new btConeTwistConstraint(a, b, to_a * frame, to_b * frame);
      joint->setLimit(j.cone, j.cone, j.twist);
      world->addConstraint(joint, true);
    } else if (j.type == "ball")
      world->addConstraint(new btPoint2PointConstraint(a, b, to_a * p, to_b * p), true);
    else
      world->addConstraint(new btHingeConstraint(a, b, to_a * p, to_b * p, to_a.getBasis() * axis,
                                                 to_b.getBasis() * axis),
                           true);
  }
}

void peer_step() {
  for (const Kinematic &k : kinematic) {
    btTransform next;
    btTransformUtil::integrateTransform(k.body->getWorldTransform(), k.velocity, k.spin, 1 / 60.f,
                                        next);
    k.body->setWorldTransform(next);
  }
  world->stepSimulation(1 / 60.f, 0);
}

State peer_state(int i) {
  btRigidBody *b = all[i];
  btVector3 p = b->getWorldTransform() * -centers[i], v = b->getLinearVelocity(),
            w = b->getAngularVelocity();
  btQuaternion q = b->getOrientation();
  return {{p.x(), p.y(), p.z()},
          {q.x(), q.y(), q.z(), q.w()},
          {v.x(), v.y(), v.z()},
          {w.x(), w.y(), w.z()},
          !b->isActive()};
}
