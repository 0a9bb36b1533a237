#include "sim/hill/look/scenery.h"

#include "core/base/random.h"
#include "core/draw/trees.h"
#include "sim/hill/look/props.h"
#include "sim/hill/look/terrain.h"

#include <cmath>
#include <map>

namespace shakedown::hill {
namespace {

constexpr double leadIn = 30;  // m of road before the start.
constexpr double runOut = 110; // m after the finish.
constexpr int stepsPerPiece = 64;
constexpr double mostSteps = 4000;

class SceneryBuilder {
public:
    explicit SceneryBuilder(const Road& road)
        : m_road(road), m_path(*road.path), m_fence(static_cast<float>(road.fence)), m_terrain(m_path, m_fence),
          m_step(roadSpacing * std::ceil(road.length / roadSpacing / mostSteps)) {}

    std::vector<Shape> build() {
        for (Mesh& tile : m_terrain.tiles())
            add("Terrain", std::move(tile), Shape::Finish::Ground);
        const auto steps = static_cast<int>((m_road.length + leadIn + runOut) / m_step);
        for (int first = 0; first < steps; first += stepsPerPiece) {
            add("Road", roadway(first, std::min(first + stepsPerPiece, steps)), Shape::Finish::Ground);
            add("Road", fences(first, std::min(first + stepsPerPiece, steps)), Shape::Finish::Solid, 250);
        }
        add("Road", gantryMesh(m_path.at(12), m_fence, rgb(0x2f7fd0)), Shape::Finish::Solid);
        add("Road", gantryMesh(m_path.at(m_road.length), m_fence, rgb(0x23262b)), Shape::Finish::Solid);
        plantTrees();
        return std::move(m_shapes);
    }

private:
    void add(const char* layer, Mesh mesh, Shape::Finish finish, float fadesBeyond = 0) {
        m_shapes.push_back({.id = "scenery " + std::to_string(m_shapes.size()),
                            .layer = layer,
                            .mesh = std::make_shared<const Mesh>(std::move(mesh)),
                            .finish = finish,
                            .fadesBeyond = fadesBeyond});
    }

    [[nodiscard]] Path::Frame frameAt(int step) const { return m_path.at(step * m_step - leadIn); }
    [[nodiscard]] glm::vec3 beside(int step, float offset) const {
        const Path::Frame frame = frameAt(step);
        return frame.position + frame.right * offset;
    }

    /// The foot of the bank that carries the verge down to the land.
    [[nodiscard]] glm::vec3 bankFoot(int step, float side) const {
        glm::vec3 foot = beside(step, side * (m_fence + 4));
        foot.y = std::min(foot.y, m_terrain.heightAt(foot)) - 0.3F;
        return foot;
    }

    [[nodiscard]] Mesh roadway(int first, int end) const {
        const auto edge = static_cast<float>(m_road.halfWidth);
        Mesh mesh;
        const auto strip = [&](Colour colour, auto inner, auto outer) {
            for (int step = first; step <= end; ++step) {
                const Colour worn = colour * (0.95F + 0.1F * valueNoise(glm::vec2(step, 0) / 3.0F));
                mesh.vertices.insert(mesh.vertices.end(), {{inner(step), worn}, {outer(step), worn}});
            }
            mesh.joinGrid(end - first + 1, 2);
        };
        const auto at = [&](float offset) { return [this, offset](int step) { return beside(step, offset); }; };
        strip(rgb(0x53565d), at(0.2F - edge), at(edge - 0.2F));
        for (const float side : {-1.0F, 1.0F}) {
            strip(rgb(0xe9e7df), at(side * (edge - 0.2F)), at(side * edge));
            strip(rgb(0x7cab4e), at(side * edge), at(side * (m_fence + 0.4F)));
            strip(rgb(0x6a9c48), at(side * (m_fence + 0.4F)), [&](int step) { return bankFoot(step, side); });
        }
        for (int step = first; step < end; step += 4) {
            const glm::vec3 lift = up * 0.02F;
            mesh.addQuad(beside(step, -0.08F) + lift, beside(step, 0.08F) + lift, beside(step + 1, 0.08F) + lift,
                         beside(step + 1, -0.08F) + lift, rgb(0xe9e7df));
        }
        return mesh;
    }

    [[nodiscard]] Mesh fences(int first, int end) const {
        constexpr double tightBend = 0.03; // 1/m; bales line the outside of anything tighter.
        Mesh mesh;
        for (int step = first; step < end; step += 2) {
            const double bend = alongRoad(m_road.curvatures, (step + 1) * m_step - leadIn);
            for (const float side : {-1.0F, 1.0F}) {
                const glm::vec3 from = beside(step, side * (m_fence + 0.3F));
                const glm::vec3 to = beside(step + 2, side * (m_fence + 0.3F));
                if (bend * side < -tightBend)
                    addBales(mesh, from, to);
                else
                    addFence(mesh, from, to);
            }
        }
        return mesh;
    }

    [[nodiscard]] bool isClearOfRoad(glm::vec3 place, const std::vector<glm::vec2>& centres) const {
        const auto room = static_cast<float>(m_fence + 4 + m_step);
        return std::ranges::none_of(centres, [&](glm::vec2 centre) {
            const glm::vec2 offset = centre - glm::vec2(place.x, place.z);
            return glm::dot(offset, offset) < room * room;
        });
    }

    /// Tree positions depend only on the road's horizontal layout, so trees do not move about while a grade is tuned.
    void plantTrees() {
        constexpr float tile = 160; // m
        std::vector<glm::vec2> centres;
        for (int step = 0; step * m_step < m_road.length + leadIn + runOut; step += 3)
            centres.emplace_back(frameAt(step).position.x, frameAt(step).position.z);
        std::map<std::pair<int, int>, Mesh> woods;
        Random random;
        for (int tree = 0; tree < static_cast<int>(std::min(m_road.length + 200, 5000.0)); ++tree) {
            const Path::Frame frame = m_path.at(random.between(-runOut, m_road.length + runOut));
            const auto across = static_cast<float>(random.between(-1, 1));
            const auto variety = static_cast<float>(random.next());
            glm::vec3 place =
                frame.position + frame.right * (std::copysign(m_fence + 6, across) + 150 * across * std::abs(across));
            if (valueNoise(glm::vec2(place.x, place.z) / 85.0F) < 0.3F + 0.3F * variety ||
                !isClearOfRoad(place, centres))
                continue;
            place.y = m_terrain.heightAt(place);
            addTree(woods[{static_cast<int>(std::floor(place.x / tile)), static_cast<int>(std::floor(place.z / tile))}],
                    place, tree);
        }
        for (auto& [where, wood] : woods)
            add("Trees", std::move(wood), Shape::Finish::Solid, 600);
    }

    const Road& m_road;
    const Path& m_path;
    float m_fence;
    Terrain m_terrain;
    double m_step; ///< m between cross-sections.
    std::vector<Shape> m_shapes;
};

} // namespace

std::shared_ptr<const std::vector<Shape>> SceneryCache::sceneryFor(const Road& road) {
    const std::scoped_lock lock(m_mutex);
    if (!m_path || m_fence != road.fence || (m_path != road.path && *m_path != *road.path))
        m_shapes = std::make_shared<const std::vector<Shape>>(SceneryBuilder(road).build());
    m_path = road.path;
    m_fence = road.fence;
    return m_shapes;
}

} // namespace shakedown::hill
