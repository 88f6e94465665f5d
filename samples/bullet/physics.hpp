// The engine's physics: boxes in a Bullet world, and a character controller that sweeps a capsule among them.
#pragma once

#include <btBulletDynamicsCommon.h>

#include <deque>

class Physics {
  public:
    // A character's capsule floats this far above its feet, so that it steps over anything lower.
    static constexpr float STEP = 0.35f, RADIUS = 0.3f, HEIGHT = 1.8f, GRAVITY = 9.8f;

    Physics() { world.setGravity({0, -GRAVITY, 0}); }
    ~Physics() {
        for (btRigidBody &body : bodies) world.removeRigidBody(&body);
    }

    // With no mass it stays where it is put.
    btRigidBody &add_box(btVector3 centre, btVector3 half_extents, float mass = 0) {
        return add(boxes.emplace_back(half_extents), centre, mass, mass > 0 ? LOOSE : FIXED);
    }

    // Crates bounce off it. Other characters do not, as Wits keeps those apart.
    btRigidBody &add_character(btVector3 feet) { return add(capsule, middle_of(feet), 0, CHARACTER); }

    void place(btRigidBody &body, btVector3 centre) {
        body.getWorldTransform().setOrigin(centre);
        world.updateSingleAabb(&body);
    }

    static btVector3 middle_of(btVector3 feet) { return feet + btVector3(0, (STEP + HEIGHT) / 2, 0); }

    void step(float dt) { world.stepSimulation(dt, 4, dt / 2); }

    struct Stride {
        btVector3 feet;
        bool has_hit_crate;
    };

    // Slides along whatever is in the way, then finds the ground or falls.
    Stride walk(btVector3 from, btVector3 to, float &fall_speed, float dt) {
        Stride stride{from, false};
        btVector3 left(to.x() - from.x(), 0, to.z() - from.z());
        for (int slide = 0; slide < 3 && left.length2() > 1e-10f; slide++) {
            Sweep sweep(middle_of(stride.feet), middle_of(stride.feet) + left);
            world.convexSweepTest(&capsule, at(sweep.m_convexFromWorld), at(sweep.m_convexToWorld), sweep);
            stride.feet += left * sweep.m_closestHitFraction;
            if (!sweep.hasHit()) break;
            stride.has_hit_crate |= !sweep.m_hitCollisionObject->isStaticOrKinematicObject();
            btVector3 normal(sweep.m_hitNormalWorld.x(), 0, sweep.m_hitNormalWorld.z());
            left *= 1 - sweep.m_closestHitFraction;
            left -= normal.safeNormalize() * left.dot(normal) * 1.01f;
        }
        fall_speed += GRAVITY * dt;
        btVector3 knee = stride.feet + btVector3(0, STEP, 0);
        btVector3 below = stride.feet - btVector3(0, STEP + fall_speed * dt, 0);
        btCollisionWorld::ClosestRayResultCallback ground(knee, below);
        ground.m_collisionFilterMask = FIXED;
        world.rayTest(knee, below, ground);
        stride.feet.setY(ground.hasHit() ? ground.m_hitPointWorld.y() : stride.feet.y() - fall_speed * dt);
        if (ground.hasHit()) fall_speed = 0;
        return stride;
    }

  private:
    enum Group { LOOSE = 1, FIXED = 2, CHARACTER = 4 };

    // Ignores what the capsule is leaving, so that a crate which has fallen against it does not hold it.
    struct Sweep : btCollisionWorld::ClosestConvexResultCallback {
        Sweep(btVector3 from, btVector3 to) : ClosestConvexResultCallback(from, to) {
            m_collisionFilterMask = LOOSE | FIXED;
        }

        btScalar addSingleResult(btCollisionWorld::LocalConvexResult &hit, bool is_in_world_space) override {
            if (hit.m_hitNormalLocal.dot(m_convexToWorld - m_convexFromWorld) >= 0) return 1;
            return ClosestConvexResultCallback::addSingleResult(hit, is_in_world_space);
        }
    };

    static btTransform at(btVector3 position) { return btTransform(btQuaternion::getIdentity(), position); }

    btRigidBody &add(btCollisionShape &shape, btVector3 centre, float mass, Group group) {
        btVector3 inertia(0, 0, 0);
        if (mass > 0) shape.calculateLocalInertia(mass, inertia);
        btRigidBody &body = bodies.emplace_back(mass, nullptr, &shape, inertia);
        body.setCenterOfMassTransform(at(centre));
        world.addRigidBody(&body, group, group == LOOSE ? LOOSE | FIXED | CHARACTER : LOOSE);
        return body;
    }

    btDefaultCollisionConfiguration configuration;
    btCollisionDispatcher dispatcher{&configuration};
    btDbvtBroadphase broadphase;
    btSequentialImpulseConstraintSolver solver;
    btDiscreteDynamicsWorld world{&dispatcher, &broadphase, &solver, &configuration};
    btCapsuleShape capsule{RADIUS, HEIGHT - STEP - 2 * RADIUS};
    std::deque<btBoxShape> boxes;
    std::deque<btRigidBody> bodies;
};
