#pragma once

#include "analysis/explore/player_path.h"
#include "core/base/random.h"

#include <map>

namespace shakedown::explore {

/// The places that the player has reached, each with the quickest known drive to it, as in Go-Explore (Ecoffet et al.,
/// 2021). A place is a cube of the player's size.
class Archive {
public:
    struct Route {
        Drive drive;
        PlayerPath path;
    };
    struct Place {
        glm::vec3 at{};
        std::shared_ptr<const Route> route;
        double time = 0;        ///< When `route` gets there.
        int visits = 0;         ///< The plays that came by, or were sent from here.
        bool isFalling = false; ///< The player was on its way down, and so could do little from here.
        bool isFree = false;    ///< Some play went on from here to a place that is far away.
        bool isTrap = false;
        double confinedSeconds = 0; ///< How long plays have stayed near after coming here.
    };
    using Key = std::array<int, 3>;

    /// A player has got away from a place once it is this many of its own sizes from it.
    static constexpr float farSizes = 10;

    explicit Archive(float size) : m_size(size) {}

    /// Adds the path up to the time `until`. `ranToItsEnd` is false if a fault or the game cut the play short.
    void add(const PlayerPath& path, const Drive& drive, double until, bool ranToItsEnd);
    /// Picks a place that few plays have reached before `latest`, in a region that few have. None if there is none.
    std::optional<Place> choose(Random& random, double latest);
    /// Picks one of the places that are nearest to `goal`.
    std::optional<Place> chooseNear(Random& random, glm::vec3 goal);
    /// One of the highest places that are reached by the time `latest`.
    std::optional<Place> chooseHigh(Random& random, double latest);
    /// A place that many seconds of play have not got away from. Each is given once.
    std::optional<Place> takeSuspect();
    /// No play will be sent from the places around `at` that none has got away from.
    void markTrap(glm::vec3 at, float radius);

    [[nodiscard]] const std::map<Key, Place>& places() const { return m_places; }

private:
    struct Region {
        std::vector<Place*> places;
        int visits = 0;
        double soonest = unbounded;
    };

    [[nodiscard]] Key keyOf(glm::vec3 at, float sizes) const;

    float m_size;
    std::map<Key, Place> m_places;
    std::map<Key, Region> m_regions;
};

} // namespace shakedown::explore
