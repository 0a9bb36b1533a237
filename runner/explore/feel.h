#pragma once

#include "runner/explore/playground.h"

namespace shakedown::explore {

/// A measure of how the game plays, with its own constants and with others.
struct Figure {
    std::string name;
    std::string unit;
    double before = missing;
    double after = missing;
};

struct FeelChange {
    std::vector<Figure> figures;
    /// The mean distance between the old path and the new, as a share of how far the old one goes. Missing if there is
    /// no player.
    double pathShift = missing;
    double figureShift = 0; ///< The sum of the logarithms of the figures' ratios, roughly.
    bool removesFeature = false;
    std::set<std::string> failures; ///< The kinds that fail in these plays.

    [[nodiscard]] double cost() const {
        return figureShift + (std::isnan(pathShift) ? 0 : std::min(2 * pathShift, 1.0));
    }
};

/// Measures what other constants do to the recorded plays, or else to plays of its own, before any fault spoils them.
class Feel {
public:
    /// `faulty` are plays that show faults. A good repair lets them go the same way until then.
    Feel(Playground& playground, const std::vector<Play>& faulty);

    [[nodiscard]] FeelChange changeWith(const Values& values) const;

private:
    [[nodiscard]] std::vector<Trial> trialsWith(const Values& values) const;
    [[nodiscard]] std::vector<Figure> figuresOf(const std::vector<Trial>& after) const;
    [[nodiscard]] double pathShiftOf(const std::vector<Trial>& after) const;

    Playground& m_playground;
    /// The scene as it is, the recorded plays, the faulty ones, one for each move, and a jump.
    std::vector<Play> m_plays;
    std::size_t m_given = 0;          ///< The number of recorded and faulty plays.
    std::optional<double> m_jumpTime; ///< When the last play jumps, if it does.
    std::vector<Trial> m_before;
};

} // namespace shakedown::explore
