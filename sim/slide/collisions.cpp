#include "sim/slide/collisions.h"

#include "sim/particles/bounce.h"
#include "sim/slide/surface.h"

#include <algorithm>
#include <cmath>

namespace shakedown::slide {
namespace {

using particles::Box;

bool overlaps(const Box& a, const Box& b, double margin) {
    return glm::all(glm::lessThan(a.low - margin, b.high)) && glm::all(glm::lessThan(b.low - margin, a.high));
}

/// Moves a particle by `shift` without changing its velocity, and then applies `impulse`.
void displace(particles::State& body, std::size_t particle, const glm::dvec3& shift, const glm::dvec3& impulse,
              double seconds) {
    body.positions[particle] += shift;
    body.previous[particle] += shift - impulse * body.inverseMasses[particle] * seconds;
}

/// Collides one rider's particles with the world, for one substep.
class WorldCollider {
public:
    WorldCollider(const Model& model, Apron& apron, Rider& rider, double time, bool keepContacts)
        : m_model(model), m_apron(apron), m_rider(rider), m_time(time), m_keepContacts(keepContacts) {
        const WorldParameters& p = model.parameters.world;
        const double grip = rider.kind().rigid ? model.parameters.riders.hardGrip : 1;
        m_slide = {p.slideBounce, p.slideFriction * grip, p.leastBounce};
        m_tarmac = {p.tarmacBounce, p.tarmacFriction * grip, p.leastBounce};
    }

    void collide(const Box& bounds) {
        const Site& site = m_model.site;
        const Kind& kind = m_rider.kind();
        const double reach = 60 * m_model.frameSeconds; // A margin, because the rider's bounds are a frame old.
        const bool nearSill = overlaps(m_rider.bounds, site.sill, reach);
        const bool nearLimousine = overlaps(m_rider.bounds, site.limousine[0], reach + 0.5);
        for (std::size_t i = 0; i < kind.particles.size(); ++i) {
            const double radius = kind.particles[i].radius;
            const bool own = i < kind.ownParticles();
            meetSlide(i, radius, own, bounds);
            if (nearSill)
                meetBox(i, radius, site.sill, m_slide);
            for (std::size_t box = 0; nearLimousine && box < site.limousine.size(); ++box)
                m_rider.ride.hitLimousine |= meetBox(i, radius, site.limousine.at(box), m_tarmac) && own;
            if (const double depth = radius - m_rider.body.positions[i].y; depth > 0) {
                resolve(i, {{0, 1, 0}, depth}, m_tarmac, false);
                noteFirst(m_rider.ride.landedAt, own);
            }
        }
    }

private:
    void noteFirst(double& time, bool own) const { time = std::isnan(time) && own ? m_time : time; }

    void meetSlide(std::size_t particle, double radius, bool own, const Box& bounds) {
        const glm::dvec3& position = m_rider.body.positions[particle];
        if (const glm::dvec3 point = m_model.site.toSlide(position);
            m_model.parameters.solver.boundingBox && !overlaps({point, point}, bounds, 0)) {
            ++m_apron.work.rejected;
            return;
        }
        ++m_apron.work.queries;
        if (const auto touch = touchOnSlide(m_model.site, m_apron.lattice, position, radius)) {
            const bool yields = touch->place != 0 && m_model.parameters.lattice.stepped;
            resolve(particle, *touch, m_slide, yields);
            noteFirst(m_rider.ride.touchedSlideAt, own);
            m_rider.offLatticeFor = yields ? 0 : m_rider.offLatticeFor;
        }
    }

    bool meetBox(std::size_t particle, double radius, const Box& box, const particles::Material& material) {
        const glm::dvec3& position = m_rider.body.positions[particle];
        const glm::dvec3 away = position - glm::clamp(position, box.low, box.high);
        const double squared = glm::dot(away, away);
        if (squared >= radius * radius)
            return false;
        const double distance = std::sqrt(squared);
        resolve(particle,
                distance > 0 ? Touch{away / distance, radius - distance}
                             : Touch{{0, 1, 0}, box.high.y + radius - position.y},
                material, false);
        return true;
    }

    void resolve(std::size_t particle, const Touch& touch, const particles::Material& material, bool yields) {
        particles::State& body = m_rider.body;
        const glm::dvec3 surface = yields ? velocityAt(m_model.site, m_apron.lattice, touch) : glm::dvec3();
        const double mobility = body.inverseMasses[particle] + (yields ? inverseMassAt(m_model.lattice, touch) : 0);
        const glm::dvec3 velocity = body.velocityOf(particle, m_model.seconds) - surface;
        const glm::dvec3 impulse = particles::bounceImpulse(velocity, touch.normal, mobility, material);
        displace(body, particle,
                 touch.normal * particles::overlapToUndo(touch.depth, velocity, touch.normal, m_model.seconds), impulse,
                 m_model.seconds);
        if (yields)
            pushBack(m_model.site, m_model.lattice, touch, impulse, m_apron.lattice);
        if (m_keepContacts)
            m_apron.contacts.push_back(
                {body.positions[particle] - touch.normal * m_rider.kind().particles[particle].radius, touch.normal});
    }

    const Model& m_model;
    Apron& m_apron;
    Rider& m_rider;
    double m_time;
    bool m_keepContacts;
    particles::Material m_slide;
    particles::Material m_tarmac;
};

void collideParticles(const Model& model, Rider& a, std::size_t i, Rider& b, std::size_t j, double reach, double time) {
    constexpr double wakingSpeed = 1; // m/s
    const WorldParameters& p = model.parameters.world;
    const glm::dvec3 apart = a.body.positions[i] - b.body.positions[j];
    const double distance = glm::length(apart);
    const glm::dvec3 normal = distance > 0 ? apart / distance : glm::dvec3(0, 1, 0);
    const glm::dvec3 velocity = a.body.velocityOf(i, model.seconds) - b.body.velocityOf(j, model.seconds);
    for (Rider* rider : {&a, &b})
        if (rider->asleep && glm::dot(velocity, normal) < -wakingSpeed) {
            rider->asleep = false;
            rider->stillFor = 0.0;
        }
    // Past the slide's end, hitting a rider who has landed counts as landing too.
    for (const auto& [rider, under] : {std::pair(&a, &b), std::pair(&b, &a)})
        if (std::isnan(rider->ride.landedAt) && !std::isnan(under->ride.landedAt) &&
            rider->centre().x > model.site.end.x)
            rider->ride.landedAt = time;
    const double first = a.asleep ? 0 : a.body.inverseMasses[i];
    const double second = b.asleep ? 0 : b.body.inverseMasses[j];
    const glm::dvec3 impulse =
        particles::bounceImpulse(velocity, normal, first + second, {p.tarmacBounce, p.tarmacFriction, p.leastBounce});
    const glm::dvec3 shift =
        normal * (particles::overlapToUndo(reach - distance, velocity, normal, model.seconds) / (first + second));
    if (!a.asleep)
        displace(a.body, i, shift * first, impulse, model.seconds);
    if (!b.asleep)
        displace(b.body, j, -shift * second, -impulse, model.seconds);
}

/// Calls `visit(i, j, reach)` for each pair whose gap is under `margin`, where `reach` is the sum of their radii.
template <class Visit>
void forNearParticles(const Rider& a, const Rider& b, double margin, Visit visit) {
    const std::vector<Kind::Particle>& ours = a.kind().particles;
    const std::vector<Kind::Particle>& theirs = b.kind().particles;
    for (std::size_t i = 0; i < ours.size(); ++i) {
        const glm::dvec3& position = a.body.positions[i];
        if (!overlaps({position, position}, b.bounds, ours[i].radius + margin))
            continue;
        for (std::size_t j = 0; j < theirs.size(); ++j) {
            const glm::dvec3 apart = position - b.body.positions[j];
            if (const double reach = ours[i].radius + theirs[j].radius;
                glm::dot(apart, apart) < (reach + margin) * (reach + margin))
                visit(i, j, reach);
        }
    }
}

/// Distance that the rider's fastest particle may travel in one frame, in metres.
double travelOf(const Model& model, const Rider& rider) {
    double squared = 0;
    for (std::size_t i = 0; !rider.asleep && i < rider.body.positions.size(); ++i) {
        const glm::dvec3 step = rider.body.positions[i] - rider.body.previous[i];
        squared = std::max(squared, glm::dot(step, step));
    }
    return std::sqrt(squared) * model.substeps + 0.02;
}

} // namespace

std::vector<NearPair> nearPairsOf(const Model& model, const Apron& apron) {
    const std::vector<Rider>& riders = apron.riders;
    Numbers travels;
    for (const Rider& rider : riders)
        travels.push_back(travelOf(model, rider));
    std::vector<NearPair> pairs;
    for (std::size_t second = 1; second < riders.size(); ++second) {
        for (std::size_t first = 0; first < second; ++first) {
            const Rider& a = riders[first];
            const Rider& b = riders[second];
            const double margin = travels[first] + travels[second];
            if ((a.asleep && b.asleep) || !overlaps(a.bounds, b.bounds, margin))
                continue;
            NearPair& pair = pairs.emplace_back(NearPair{first, second});
            forNearParticles(a, b, margin,
                             [&](std::size_t i, std::size_t j, double) { pair.particles.emplace_back(i, j); });
        }
    }
    return pairs;
}

void collideRiders(const Model& model, const std::vector<NearPair>& pairs, double time, Apron& apron) {
    for (const NearPair& pair : pairs) {
        Rider& a = apron.riders[pair.first];
        Rider& b = apron.riders[pair.second];
        const std::vector<Kind::Particle>& ours = a.kind().particles;
        const std::vector<Kind::Particle>& theirs = b.kind().particles;
        apron.work.pairs += pair.particles.size();
        for (const auto& [i, j] : pair.particles) {
            const glm::dvec3 apart = a.body.positions[i] - b.body.positions[j];
            if (const double reach = ours[i].radius + theirs[j].radius; glm::dot(apart, apart) < reach * reach)
                collideParticles(model, a, i, b, j, reach, time);
        }
    }
}

void collideWithWorld(const Model& model, const Box& bounds, double time, bool keepContacts, Apron& apron) {
    for (Rider& rider : apron.riders)
        if (!rider.asleep)
            WorldCollider(model, apron, rider, time, keepContacts).collide(bounds);
}

double gapBetween(const Rider& a, const Rider& b) {
    double gap = unbounded;
    forNearParticles(a, b, unbounded, [&](std::size_t i, std::size_t j, double reach) {
        if (i < a.kind().ownParticles() && j < b.kind().ownParticles())
            gap = std::min(gap, glm::distance(a.body.positions[i], b.body.positions[j]) - reach);
    });
    return gap;
}

} // namespace shakedown::slide
