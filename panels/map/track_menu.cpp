#include "panels/map/track_menu.h"

#include "core/geometry/plan.h"
#include "core/run/map.h"
#include "panels/common/widgets.h"
#include "workbench/changes.h"

#include <QCursor>
#include <QMenu>

#include <ranges>

namespace shakedown {
namespace {

/// The distance and part number of each triangle within `reach` of `point` horizontally, nearest first.
std::vector<std::pair<float, std::uint32_t>> partsNear(const TriangleMesh& mesh, const glm::vec3& point, float reach) {
    std::vector<std::pair<float, std::uint32_t>> near;
    for (std::size_t triangle = 0; triangle < mesh.triangles.size(); ++triangle) {
        const std::array<glm::vec3, 3> corners = mesh.cornersOf(triangle);
        const auto [from, to] = spanOf(corners, point.z);
        float distance = point.x >= from && point.x <= to ? 0 : 1e30F;
        for (std::size_t edge = 0; edge < 3; ++edge)
            distance = std::min(
                distance,
                Segment{onPlan(corners.at(edge)), onPlan(corners.at((edge + 1) % 3))}.distanceTo(onPlan(point)));
        const auto [low, high] = std::minmax({corners[0].y, corners[1].y, corners[2].y});
        if (distance <= reach)
            near.emplace_back(distance + (std::isnan(point.y) ? 0 : std::abs(point.y - std::clamp(point.y, low, high))),
                              mesh.triangles[triangle].part);
    }
    std::ranges::sort(near);
    return near;
}

/// Up to eight names of the parts near `point`, with material names first.
Texts namesNear(const TriangleMesh& mesh, const glm::vec3& point, float reach) {
    constexpr std::size_t most = 8;
    const auto near = partsNear(mesh, point, reach);
    Texts names;
    for (const bool materials : {true, false}) {
        for (const auto& [distance, number] : near) {
            const MeshPart& part = mesh.parts[number];
            for (const Texts own = materials ? Texts{part.material} : part.names();
                 const std::string& name : own | std::views::reverse)
                if (!name.empty() && names.size() < most && std::ranges::count(names, name) == 0 &&
                    std::ranges::count(part.nodes, sealNode) == 0)
                    names.push_back(name);
        }
    }
    return names;
}

} // namespace

void addRoleActions(QMenu& menu, Workbench& workbench, const std::string& name) {
    const std::vector<RolePattern>& patterns = workbench.setup()->scene.track.roles;
    const auto given = std::ranges::find(patterns, exactPattern(name), &RolePattern::text);
    const auto add = [&](const QString& text, std::optional<Role> role) {
        QAction* action = menu.addAction(text, &workbench, [&workbench, name, role] {
            workbench.change(roleChange(*workbench.setup(), name, role));
        });
        action->setCheckable(true);
        action->setChecked(given == patterns.end() ? !role : role == given->role);
    };
    for (const Role role :
         {Role::Road, Role::Outside, Role::Ignored, Role::Fence, Role::Barrier, Role::Garage, Role::Plain})
        add(qt(roleNames().at(static_cast<std::size_t>(role))), role);
    menu.addSeparator();
    add("set by the role patterns", std::nullopt);
}

void showTrackMenu(QWidget& parent, Workbench& workbench, const glm::vec3& point, float reach) {
    if (!workbench.setup()->hasMap()) // A recording cannot be changed.
        return;
    auto* menu = new QMenu(&parent);
    menu->setObjectName("trackMenu");
    menu->setAttribute(Qt::WA_DeleteOnClose);
    const TriangleMesh& mesh = *workbench.map()->backdrop;
    if (!std::isnan(point.y))
        menu->addAction("Start here", &workbench, [&workbench, start = mesh.space.listed(point)] {
            workbench.change(startChange(*workbench.requested(), start));
        });
    if (!workbench.setup()->scene.track.lap.empty() || !workbench.requested()->lapPoints().empty())
        menu->addAction("Forget the lap", &workbench,
                        [&workbench] { workbench.change(pointsChange(*workbench.requested(), "lap", {})); });
    menu->addSeparator();
    for (const std::string& name : namesNear(mesh, point, reach))
        addRoleActions(*menu->addMenu(plainCaption(qt(name).left(50)) + " is"), workbench, name);
    menu->popup(QCursor::pos());
}

} // namespace shakedown
