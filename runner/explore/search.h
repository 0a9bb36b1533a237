#pragma once

#include "runner/explore/kept_scene.h"
#include "runner/explore/playground.h"

namespace shakedown::explore {

/// Plays the game with some values of its constants: returns to a rare place, and goes on from there at random.
/// What it does depends on the seed, and not on the number of jobs.
class Search {
public:
    /// `stream` tells apart searches with the same seed.
    Search(Playground& playground, Values values, std::uint64_t stream);

    /// Takes in the scene's own run, and makes the plays that every search starts with. The constants must be the
    /// game's own.
    void begin();
    /// Runs given plays, and adds the places that they reach.
    void follow(const std::vector<Play>& plays, const TrialOptions& options = {});
    /// Makes a batch of at most `most` plays of its own, and then tries to get out of a place that may be a trap.
    void advance(std::size_t most, const std::function<bool()>& mayStart = {});
    /// Sends half of the plays toward the place of the fault, if it belongs to one.
    void aimAt(const Finding& fault);
    /// The fewest plays that have come near any of those places. The most that there can be, if there are none.
    [[nodiscard]] std::size_t approaches() const;
    /// Takes note of the faults of a play that was run elsewhere.
    void note(const Play& play, const Trial& trial);

    /// One for each cause, in the order in which they were seen. Their plays are as they were found.
    [[nodiscard]] const std::vector<Discovery>& found() const { return m_found; }
    [[nodiscard]] const Archive& archive() const { return m_archive; }
    [[nodiscard]] std::size_t plays() const { return m_plays; }

private:
    Play nextPlay(std::size_t manner);
    [[nodiscard]] std::vector<Attempt> attemptsAt(const std::vector<Play>& plays, const TrialOptions& options) const;
    /// Returns the number of places that are new.
    std::size_t keep(const Play& play, const Trial& trial);
    std::vector<Trial> runAndKeep(const std::vector<Play>& plays, const TrialOptions& options = {});
    void add(const Finding& fault, const Play& play);
    /// The play until `time`, and then ways to get away: a planned one, random ones, and last of all none.
    std::vector<Play> escapesFrom(const Drive& drive, double time, std::size_t random);
    void examineFall(const Play& play, const Trial& trial);
    /// Whether the tries that test a trap do get the player away from the start. If not, they prove nothing.
    bool canTravel();
    void examineTrap(const Archive::Place& place);

    Playground& m_playground;
    Values m_values;
    Random m_random;
    Manners m_manners;
    Archive m_archive;
    std::vector<Discovery> m_found;
    std::vector<std::pair<glm::vec3, std::size_t>> m_goals; ///< Each with the number of plays that have come near it.
    std::size_t m_plays = 0;
    int m_fallsExamined = 0;
    std::optional<bool> m_canTravel;
};

} // namespace shakedown::explore
