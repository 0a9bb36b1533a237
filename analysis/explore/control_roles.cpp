#include "analysis/explore/control_roles.h"

namespace shakedown::explore {
namespace {

using Role = Control::Role;

/// How a path differs from the one without the control.
struct Effect {
    glm::vec3 level{}; ///< The greatest level difference.
    float rise = 0;
    float drop = 0;

    Effect(const PlayerPath& with, const PlayerPath& without, double from, double until) {
        for (double time = from; time < until + tick / 2 && !with.empty() && !without.empty(); time += tick) {
            const glm::vec3 apart = with.at(time) - without.at(time);
            level = glm::length(with.levelPart(apart)) > glm::length(level) ? with.levelPart(apart) : level;
            rise = std::max(rise, with.hasHeight ? apart.y : 0);
            drop = std::max(drop, with.hasHeight ? -apart.y : 0);
        }
    }
    [[nodiscard]] float most() const { return std::max({glm::length(level), rise, drop}); }
};

Drive trying(Drive drive, const Control& control, double from, double until) {
    constexpr double someTurn = 300; // px
    if (control.isHeld())
        holdInput(drive, control.input, control.value, from, until);
    else
        setInput(drive, control.input, from,
                 control.role == Role::Look ? someTurn : control.range.low + 0.3 * control.range.width());
    return drive;
}

/// For a control that moves the player by itself, when it is held until that time.
void takeRole(Control& control, const Effect& effect, const PlayerPath& path, const PlayerPath& idle, double until) {
    // What is still up there long after the key is let go has walked or flown, and not jumped.
    const float stillUp = path.places.back().y - idle.places.back().y;
    const bool jumps = effect.rise > glm::length(effect.level) && stillUp < 0.9F * effect.rise;
    control.role = jumps ? Role::Jump : Role::Move;
    const glm::vec3 way = path.at(until) - idle.at(until);
    control.way = glm::length(way) > 0 ? glm::normalize(way) : way;
}

/// Tries the controls that did nothing alone while `mover` is held. Removes a `Look` that turns nothing.
void learnModifiers(Roles& roles, const Control& mover, const RoleTest& test, const PathMaker& pathsOf) {
    const double from = test.start + test.seconds;
    const double until = from + test.seconds;
    std::vector<Drive> drives{trying(test.opening, mover, test.start, until)};
    std::vector<Control*> tried;
    for (Control& control : roles.controls) {
        if ((control.role == Role::Other || control.role == Role::Look) && control.input != mover.input) {
            drives.push_back(trying(drives.front(), control, from, until));
            tried.push_back(&control);
        }
    }
    const std::vector<PlayerPath> paths = tried.empty() ? std::vector<PlayerPath>() : pathsOf(drives, until);
    for (std::size_t i = 0; i < tried.size(); ++i) {
        const Effect effect(paths[i + 1], paths.front(), from, until);
        const auto isAlike = [&](const PlayerPath& other) { return other.places == paths[i + 1].places; };
        Control& control = *tried[i];
        const bool matters = effect.most() > 0.01F * roles.size;
        if (matters ? std::ranges::any_of(std::span(paths).first(i + 1), isAlike) : control.role == Role::Look) {
            control.input.clear();
        } else if (matters && control.role == Role::Other) {
            // A key that undoes the move may have been tried against a wall.
            const bool goesBack = glm::dot(effect.level, mover.way) < -0.9F * glm::length(effect.level);
            control.role = goesBack ? Role::Move : Role::Modifier;
            control.way = -mover.way;
        }
    }
}

} // namespace

Roles rolesOf(const Controls& controls, const RoleTest& test, const PathMaker& pathsOf) {
    const double until = test.start + test.seconds;
    std::vector<Drive> drives{test.opening};
    for (const Control& control : controls)
        if (control.isHeld())
            drives.push_back(trying(test.opening, control, test.start, until));
    const std::vector<PlayerPath> paths = pathsOf(drives, until + test.seconds);
    const PlayerPath& idle = paths.front();
    double speed = test.knownSpeed;
    for (const PlayerPath& path : paths)
        speed = std::max(speed, path.topSpeed());
    Roles roles{{}, idle.size > 0 ? idle.size : (speed > 0 ? static_cast<float>(speed / 8) : 1)};

    for (std::size_t tried = 0; Control control : controls) {
        const PlayerPath& path = control.isHeld() ? paths[++tried] : idle;
        const Effect effect(path, idle, test.start, until);
        if (effect.most() > 0.02F * roles.size) {
            if (std::ranges::count(std::span(paths).first(tried), path.places, &PlayerPath::places) > 0)
                continue;
            takeRole(control, effect, path, idle, until);
        }
        roles.controls.push_back(control);
    }
    if (const auto mover = std::ranges::find(roles.controls, Role::Move, &Control::role); mover != roles.controls.end())
        learnModifiers(roles, *mover, test, pathsOf);
    else
        std::erase_if(roles.controls, [](const Control& it) { return it.role == Role::Look; });
    const bool looks = std::ranges::any_of(
        roles.controls, [](const Control& it) { return it.role == Role::Look && !it.input.empty(); });
    std::erase_if(roles.controls,
                  [&](const Control& it) { return it.input.empty() || (looks && it.role == Role::Pointer); });
    return roles;
}

} // namespace shakedown::explore
