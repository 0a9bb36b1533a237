#include "sim/car/world.h"

#include <BulletCollision/NarrowPhaseCollision/btRaycastCallback.h>

namespace shakedown::car {

namespace {

btDefaultCollisionConstructionInfo poolsForOnePair() {
    btDefaultCollisionConstructionInfo info;
    info.m_defaultMaxPersistentManifoldPoolSize = 8;
    info.m_defaultMaxCollisionAlgorithmPoolSize = 8;
    return info;
}

struct WorldRay final : btCollisionWorld::ClosestRayResultCallback {
    using ClosestRayResultCallback::ClosestRayResultCallback;

    int triangle = 0;

    /// Of two triangles that are hit at the same point, the first counts, as for `NearRay`.
    btScalar addSingleResult(btCollisionWorld::LocalRayResult& hit, bool inWorld) override {
        const int index = hit.m_localShapeInfo ? hit.m_localShapeInfo->m_triangleIndex : 0;
        if (std::abs(hit.m_hitNormalLocal.y()) >= leastUpOfGround &&
            std::pair(hit.m_hitFraction, index) < std::pair(m_closestHitFraction, triangle)) {
            triangle = index;
            ClosestRayResultCallback::addSingleResult(hit, inWorld);
        }
        return std::nextafter(m_closestHitFraction, 1.0F);
    }
};

struct NearRay final : btTriangleRaycastCallback {
    using btTriangleRaycastCallback::btTriangleRaycastCallback;

    btVector3 normal{0, 0, 0};

    btScalar reportHit(const btVector3& hitNormal, btScalar fraction, int /*part*/, int /*index*/) override {
        if (std::abs(hitNormal.y()) < leastUpOfGround)
            return m_hitFraction;
        normal = hitNormal;
        return fraction;
    }
};

} // namespace

World::World(const Terrain& terrain, const Parameters& parameters, const btTransform& centreOfMass)
    : m_shortcuts(parameters.shortcuts),
      m_half(glm::dvec3(parameters.length, parameters.height, parameters.width) / 2.0),
      m_massDrop(static_cast<float>(parameters.massDrop)), m_terrain(terrain), m_box(toBullet(m_half)),
      m_configuration(poolsForOnePair()) {
    m_dynamics.setGravity({0, -9.81F, 0});
    m_ground.setCollisionShape(&m_terrain);
    m_ground.setFriction(1);
    m_ground.setCollisionFlags(btCollisionObject::CF_STATIC_OBJECT | btCollisionObject::CF_CUSTOM_MATERIAL_CALLBACK);
    m_dynamics.addCollisionObject(&m_ground);

    m_chassis.addChildShape(btTransform(btMatrix3x3::getIdentity(), {0, m_massDrop, 0}), &m_box);
    btRigidBody::btRigidBodyConstructionInfo info(static_cast<float>(parameters.mass), nullptr, &m_chassis);
    m_box.calculateLocalInertia(info.m_mass, info.m_localInertia);
    info.m_startWorldTransform = centreOfMass;
    info.m_friction = static_cast<float>(parameters.scrape);
    m_body = std::make_unique<btRigidBody>(info);
    m_body->setActivationState(DISABLE_DEACTIVATION);
    m_dynamics.addRigidBody(m_body.get());

    m_vehicle = std::make_unique<btRaycastVehicle>(btRaycastVehicle::btVehicleTuning(), m_body.get(),
                                                   static_cast<btVehicleRaycaster*>(this));
    m_vehicle->setCoordinateSystem(2, 1, 0);
    m_dynamics.addAction(m_vehicle.get());
}

World::~World() {
    m_dynamics.removeRigidBody(m_body.get());
}

Box World::box() const {
    const btTransform& pose = m_body->getCenterOfMassTransform();
    return {fromBullet(pose * btVector3(0, m_massDrop, 0)), fromBullet(pose.getBasis()), m_half};
}

void World::step(float seconds) {
    // Drop the cached contacts, so that none carries over between steps and a snapshot needs only the body.
    m_broadphase.getOverlappingPairCache()->cleanProxyFromPairs(m_body->getBroadphaseHandle(), &m_dispatcher);
    const float gap = m_chassis.getContactBreakingThreshold(gContactBreakingThreshold) + 0.005F;
    m_terrain.follow(box(), fromBullet(m_body->getLinearVelocity()));
    const bool isClear = m_shortcuts.nearBody && !m_terrain.narrowTo(gap);
    m_dynamics.clearBody = isClear ? m_body.get() : nullptr;
    m_dynamics.stepSimulation(seconds, 0);
}

/// For a body with no contacts, does the same arithmetic as Bullet's solver, in the same order.
void World::Dynamics::internalSingleStepSimulation(btScalar seconds) {
    if (!clearBody)
        return btDiscreteDynamicsWorld::internalSingleStepSimulation(seconds);
    btRigidBody& body = *clearBody;
    const btVector3 turn = body.getTotalTorque() * body.getInvInertiaTensorWorld() * seconds +
                           body.computeGyroscopicImpulseImplicit_Body(seconds);
    body.setLinearVelocity(body.getLinearVelocity() + body.getTotalForce() * body.getInvMass() * seconds);
    body.setAngularVelocity(body.getAngularVelocity() + turn);
    btTransform next;
    body.predictIntegratedTransform(seconds, next);
    body.proceedToTransform(next);
    updateActions(seconds);
}

void* World::castRay(const btVector3& from, const btVector3& to, btVehicleRaycasterResult& result) {
    if (m_shortcuts.nearRays) {
        NearRay ray(from, to);
        m_terrain.forTrianglesOn(fromBullet(from), fromBullet(to), ray);
        result.m_distFraction = ray.m_hitFraction;
        result.m_hitNormalInWorld = ray.normal;
    } else {
        WorldRay ray(from, to);
        ray.m_collisionFilterMask = btBroadphaseProxy::StaticFilter;
        m_dynamics.rayTest(from, to, ray);
        result.m_distFraction = ray.m_closestHitFraction;
        result.m_hitNormalInWorld = ray.m_hitNormalWorld;
    }
    if (!(result.m_distFraction < 1))
        return nullptr;
    result.m_hitPointInWorld.setInterpolate3(from, to, result.m_distFraction);
    result.m_hitNormalInWorld.normalize();
    return &m_ground;
}

} // namespace shakedown::car
