#pragma once

#include "sim/car/terrain.h"

namespace shakedown::car {

/// A Bullet world with one terrain and one body, and the rays of that body's wheels.
class World final : private btVehicleRaycaster {
public:
    World(const Terrain& terrain, const Parameters& parameters, const btTransform& centreOfMass);
    ~World() override;
    World(const World&) = delete;
    World& operator=(const World&) = delete;

    [[nodiscard]] btRigidBody& body() { return *m_body; }
    [[nodiscard]] btRaycastVehicle& vehicle() { return *m_vehicle; }
    [[nodiscard]] Box box() const;

    void step(float seconds);

private:
    /// Skips Bullet's collision and solver stages while the body touches nothing.
    class Dynamics final : public btDiscreteDynamicsWorld {
    public:
        using btDiscreteDynamicsWorld::btDiscreteDynamicsWorld;

        btRigidBody* clearBody = nullptr;

    protected:
        void internalSingleStepSimulation(btScalar seconds) override;
    };

    void* castRay(const btVector3& from, const btVector3& to, btVehicleRaycasterResult& result) override;

    Shortcuts m_shortcuts;
    glm::vec3 m_half;
    float m_massDrop;
    NearTerrain m_terrain;
    btCollisionObject m_ground;
    btBoxShape m_box;
    btCompoundShape m_chassis{false};
    btDefaultCollisionConfiguration m_configuration;
    btCollisionDispatcher m_dispatcher{&m_configuration};
    btDbvtBroadphase m_broadphase;
    btSequentialImpulseConstraintSolver m_solver;
    Dynamics m_dynamics{&m_dispatcher, &m_broadphase, &m_solver, &m_configuration};
    std::unique_ptr<btRigidBody> m_body;
    std::unique_ptr<btRaycastVehicle> m_vehicle;
};

} // namespace shakedown::car
