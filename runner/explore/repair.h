#pragma once

#include "runner/explore/feel.h"

namespace shakedown::explore {

constexpr double usualRepairSeconds = 100;

/// One way to mend the game.
struct Offer {
    struct Change {
        std::string key;
        Value from;
        Value to;
    };
    /// A line of a file, before and after. `before` is empty for a line that is added.
    struct Line {
        SourceLocation location;
        std::string before;
        std::string after;
    };

    std::vector<Change> changes;
    std::vector<Line> diff;
    Texts repaired; ///< Kinds of finding, and names of checks.
    FeelChange feel;
    std::size_t plays = 0; ///< Of the last exploration, which found none of them, and nothing new.

    [[nodiscard]] Values values() const;
    /// `WALL 6 → 79`
    [[nodiscard]] std::string title() const;
    /// Each figure's name, its value before and after, and its change. The player's path comes last.
    [[nodiscard]] std::vector<Texts> feelRows() const;
};

struct Repair {
    struct Fault {
        std::string kind;
        Finding finding;
        Play play;
        Texts bearing;            ///< The constants that were seen to change it.
        std::size_t tried = 0;    ///< The number of constants that were tried.
        bool wasSearched = false; ///< False if it was not asked for, came to light late, or the time ran out.
    };

    std::vector<Fault> faults;
    std::vector<Offer> offers; ///< At most three, the best first.
    double seconds = 0;
    double progress = 0;
    std::string activity; ///< What it is doing. Empty once it has ended.
    bool wasCancelled = false;
    std::shared_ptr<const Run> before; ///< The run of `shown` with the game's own constants, if there is an offer.
    Play shown;                        ///< A play that shows what the best offer mends.
    std::optional<double> shownTime;   ///< When the two runs are plainly apart.

    /// The faults that the best offer does not remove.
    [[nodiscard]] std::vector<Fault> left() const;
    /// Why the fault is left, in a sentence.
    [[nodiscard]] static std::string reasonFor(const Fault& fault);
};

struct RepairRequest {
    double budget = usualRepairSeconds; ///< Seconds on the clock.
    std::string kind;                   ///< If given, only this kind is mended.
    std::vector<Play> plays;            ///< Inputs that are known to show a fault, besides the scene's own.
    int jobs = 1;
    std::stop_token stop;
    std::function<void(const Repair&)> onProgress;
};

/// Searches the constants for the least changes that remove the game's failures. Throws `InputError`.
Repair runRepair(const Setup& setup, const RepairRequest& request);

} // namespace shakedown::explore
