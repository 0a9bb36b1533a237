#include "core/tuning/tunable.h"
#include "sim/ground/town.h"

namespace shakedown::ground {

/// Turns a town's surfaces into noisy points. Their colours include sunlight and shade, as in a photograph.
class Town::Scanner {
public:
    Scanner(const Town& town, CaptureBuilder& capture, double density, glm::dvec2 shift)
        : m_town(town), m_capture(capture), m_density(density), m_shift(shift.x, 0, shift.y), m_random(town.m_seed, 1) {
    }

    void scanGround() {
        const int side = static_cast<int>(2 * halfSide * std::sqrt(m_density));
        for (int row = 0; row < side; ++row) {
            for (int column = 0; column < side; ++column) {
                const glm::dvec2 point =
                    (glm::dvec2(column, row) + glm::dvec2{m_random.next(), m_random.next()}) * (2 * halfSide / side) -
                    halfSide;
                const double off = std::abs(offTheRing(point));
                const auto hides = [&](const glm::dvec3& hole) {
                    return glm::distance(glm::dvec2(hole), point) < hole.z;
                };
                if ((off > halfRoad + pavement && m_random.next() > 0.4) || m_town.isBuiltOn(point, 0) ||
                    std::ranges::any_of(m_town.m_holes, hides))
                    continue;
                const double stray = m_random.next() < 0.0005 ? m_random.between(-5, 12) : 0;
                add({point.x, m_town.groundAt(point) + stray, point.y},
                    groundColourAt(point, off) * (isShaded(point) ? 0.66F : 1));
            }
        }
    }

    void scan(const Building& building) {
        const double base = m_town.groundAt(building.centre);
        const glm::dvec2 across(-building.along.y, building.along.x);
        const auto heightAt = [&](double share) {
            return base + glm::mix(building.ridge, building.eaves, std::abs(share));
        };
        const auto planAt = [&](glm::dvec2 share) {
            return building.centre + building.along * share.x * building.half.x + across * share.y * building.half.y;
        };
        const double density = m_density * (building.foot > 0 ? 1 : 0.45);
        for (int i = 0; i < 4 * building.half.x * building.half.y * density; ++i) {
            const glm::dvec2 share{m_random.between(-1, 1), m_random.between(-1, 1)};
            const bool isGlass = building.foot > 0 && Range{0.3, 0.55}.contains(std::abs(share.x + 0.1));
            add({planAt(share).x, heightAt(share.y), planAt(share).y},
                isGlass ? rgb(0x26323e) : building.roof * lightOn(across * std::copysign(0.5, share.y)));
        }
        for (int i = 0; i < 4 * (building.half.x + building.half.y) * building.ridge * density * 0.7; ++i) {
            const bool onEnd = m_random.next() * (building.half.x + building.half.y) < building.half.y;
            const double run = m_random.between(-1, 1);
            const double face = m_random.next() < 0.5 ? -1 : 1;
            const glm::dvec2 share = onEnd ? glm::dvec2(face, run) : glm::dvec2(run, face);
            const double y = m_random.between(m_town.groundAt(planAt(share)) + building.foot, heightAt(share.y));
            const bool isWindow = building.foot == 0 && y < base + building.eaves - 0.4 &&
                                  std::fmod(y - base + 2.8, 2.8) > 1.4 && std::fmod(run + 1.15, 0.5) > 0.28;
            add({planAt(share).x, y, planAt(share).y},
                isWindow ? rgb(0x3d4b5c) : building.wall * lightOn((onEnd ? building.along : across) * face));
        }
    }

    void scan(const Blob& blob) {
        for (int i = 0; i < (blob.isTree ? 4 : 2) * blob.radius * blob.radius * m_density; ++i) {
            const glm::dvec3 way =
                glm::normalize(glm::dvec3{m_random.between(-1, 1), m_random.between(-0.6, 1), m_random.between(-1, 1)});
            add(blob.centre + way * blob.radius * m_random.between(blob.isTree ? 0.8 : 0, 1),
                blob.isTree ? rgb(0x4f8a3c) * (lightOn({way.x, way.z}) + 0.15F * static_cast<float>(way.y))
                            : rgb(0xdfe6ee));
        }
        const double ground = m_town.groundAt({blob.centre.x, blob.centre.z});
        for (int i = 0; blob.isTree && i < 2 * m_density; ++i)
            add({blob.centre.x + m_random.between(-0.15, 0.15), m_random.between(ground, blob.centre.y),
                 blob.centre.z + m_random.between(-0.15, 0.15)},
                rgb(0x5e4630));
    }

private:
    static constexpr glm::dvec2 towardSun{0.6, 0.8};

    static Colour groundColourAt(glm::dvec2 point, double off) {
        const bool isDash = off < 0.09 && std::fmod(std::abs(point.x) + std::abs(point.y), 4) < 2;
        return rgb(isDash ? 0xe8e6dc : (off < halfRoad ? 0x62656c : (off < halfRoad + pavement ? 0xbdb8ac : 0x7ba553)));
    }

    static float lightOn(glm::dvec2 facing) { return 0.82F + 0.2F * static_cast<float>(glm::dot(facing, towardSun)); }

    [[nodiscard]] bool isShaded(glm::dvec2 point) const {
        return std::ranges::any_of(m_town.m_blobs, [&](const Blob& blob) {
            const glm::dvec2 offset = glm::dvec2(blob.centre.x, blob.centre.z) - towardSun * 2.5 - point;
            return blob.isTree && glm::dot(offset, offset) < blob.radius * blob.radius * 0.8;
        });
    }

    void add(glm::dvec3 point, const Colour& colour) {
        constexpr double scatter = 0.008; // Standard deviation of the height noise, in metres.
        point.y += (m_random.next() + m_random.next() + m_random.next() - 1.5) * 2 * scatter;
        m_capture.add(point + m_shift, packedColour(glm::dvec3(colour) * m_random.between(235, 265)));
    }

    const Town& m_town;
    CaptureBuilder& m_capture;
    double m_density;
    glm::dvec3 m_shift;
    Random m_random;
};

void Town::scan(CaptureBuilder& capture, double density, glm::dvec2 shift) const {
    capture.declareUp(UpAxis::Y, CaptureBuilder::UpClaim::Certain);
    Scanner scanner(*this, capture, density, shift);
    scanner.scanGround();
    for (const Building& building : m_buildings)
        scanner.scan(building);
    for (const Blob& blob : m_blobs)
        scanner.scan(blob);
}

} // namespace shakedown::ground
