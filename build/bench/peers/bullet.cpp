// Runs a scene of boxes and spheres in Bullet, on one core and without sleep.
//
// The arguments are the steps at 60 Hz, the substeps in each, and the solver's iterations. It reads
// each body as x y z, three half extents, a mass and whether it is a sphere, and prints where they end.
#include <btBulletDynamicsCommon.h>

#include <cstdio>
#include <cstdlib>
#include <map>
#include <tuple>
#include <vector>

int main(int argc, char **argv) {
  if (argc != 4) return 1;
  const int steps = std::atoi(argv[1]), substeps = std::atoi(argv[2]);
  btDefaultCollisionConfiguration configuration;
  btCollisionDispatcher dispatcher(&configuration);
  btDbvtBroadphase broad;
  btSequentialImpulseConstraintSolver solver;
  btDiscreteDynamicsWorld world(&dispatcher, &broad, &solver, &configuration);
  world.setGravity({0, -9.81f, 0});
  world.setForceUpdateAllAabbs(false);
  world.getSolverInfo().m_numIterations = std::atoi(argv[3]);

  std::map<std::tuple<float, float, float, int>, btCollisionShape *> shapes;
  std::vector<btRigidBody *> bodies;
  float x, y, z, halfX, halfY, halfZ, mass;
  for (int sphere; std::scanf("%f %f %f %f %f %f %f %d", &x, &y, &z, &halfX, &halfY, &halfZ, &mass, &sphere) == 8;) {
    btCollisionShape *&shape = shapes[{halfX, halfY, halfZ, sphere}];
    if (!shape && sphere) shape = new btSphereShape(halfX);
    if (!shape) shape = new btBoxShape({halfX, halfY, halfZ});
    btVector3 inertia(0, 0, 0);
    if (mass > 0) shape->calculateLocalInertia(mass, inertia);
    btRigidBody::btRigidBodyConstructionInfo info(mass, nullptr, shape, inertia);
    info.m_startWorldTransform.setOrigin({x, y, z});
    info.m_friction = btSqrt(0.5f);  // A pair has the product.
    bodies.push_back(new btRigidBody(info));
    if (mass > 0) bodies.back()->setActivationState(DISABLE_DEACTIVATION);
    world.addRigidBody(bodies.back());
  }

  for (int i = 0; i < steps * substeps; i++) world.stepSimulation(1.0f / 60 / substeps, 0);

  const char *before = "[";
  for (btRigidBody *body : bodies) {
    const btVector3 &at = body->getCenterOfMassPosition();
    std::printf("%s{\"X\":%.9g,\"Y\":%.9g,\"Z\":%.9g}", before, at.x(), at.y(), at.z());
    before = ",";
  }
  std::puts("]");
  std::fflush(stdout);
  std::_Exit(0);  // Taking the world apart is no part of the time.
}
