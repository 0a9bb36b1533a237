#pragma once

#include "runner/explore/feel.h"
#include "runner/explore/known_faults.h"
#include "runner/explore/ladders.h"

namespace shakedown::explore {

/// Changes of constants that remove some faults on every known input.
struct Remedy {
    struct Step {
        Ladder ladder;
        std::size_t rung = 0;
        std::size_t lowest = 0;     ///< The rungs below this are known not to be enough.
        std::set<std::string> aims; ///< The kinds that it is there to remove.
    };

    std::vector<Step> steps;
    std::set<std::string> removed;
    FeelChange feel;
    double cost = 0; ///< Among remedies that remove as much, the lowest is the best.

    [[nodiscard]] Values values() const;
};

/// Finds remedies, by trying constants on the known inputs.
class RemedyFinder {
public:
    /// The share of the budget after which no more constants are tried, as the rest is needed for proof.
    static constexpr double searchShare = 0.55;

    /// `isWithin` says whether less than a share of the budget has been used.
    RemedyFinder(Playground& playground, KnownFaults& faults, std::function<bool(double share)> isWithin);

    /// Extends each of the remedies so that it removes `kind` too, and returns the best few. Empty if none can be.
    std::vector<Remedy> extend(const std::vector<Remedy>& remedies, const std::string& kind);
    /// Moves each step to the least change that is enough, with a margin, and measures the feel. False if there is no
    /// such change, or if it removes a feature or brings in a failure.
    bool settle(Remedy& remedy);

    /// The constants that were seen to change each fault, and the number that were tried.
    [[nodiscard]] const std::map<std::string, Texts>& bearing() const { return m_bearing; }
    [[nodiscard]] const std::map<std::string, std::set<std::string>>& tried() const { return m_tried; }

private:
    using Option = std::vector<Remedy::Step>;

    /// Single changes that remove the fault on its first play. Adds the ladders that only change it to `partial`.
    std::vector<Option> screen(const std::vector<Ladder>& ladders, const Values& base, const std::string& kind,
                               std::vector<Ladder>& partial);
    std::vector<Option> screenPairs(std::vector<Ladder> ladders, const Values& base, const std::string& kind);
    void addSettled(const std::vector<Remedy>& remedies, const std::vector<Option>& options, const std::string& kind,
                    std::vector<Remedy>& found);
    /// The last step may do the work of an earlier one too.
    void dropNeedlessSteps(Remedy& remedy);
    bool settleStep(Remedy& remedy, Remedy::Step& step);

    Playground& m_playground;
    KnownFaults& m_faults;
    std::function<bool(double)> m_isWithin;
    Feel m_feel;
    std::map<Values, FeelChange> m_feels;
    std::map<std::string, Texts> m_bearing;
    std::map<std::string, std::set<std::string>> m_tried;
};

/// Puts the best first.
void sortRemedies(std::vector<Remedy>& remedies);

} // namespace shakedown::explore
