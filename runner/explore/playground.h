#pragma once

#include "analysis/explore/coverage.h"
#include "analysis/explore/tactics.h"
#include "runner/explore/play.h"

#include <set>

namespace shakedown::explore {

/// One run to make.
struct Attempt {
    Play play;
    Values values;
    TrialOptions options;
};

/// A game that is ready to be played by a program: its controls, its player, and the checks that any input must pass.
class Playground {
public:
    /// Plays the game a few dozen times, briefly. Throws `InputError` if the scene does not run as it is.
    Playground(Setup setup, int jobs, std::stop_token stop);

    /// The results are in the same order. Those that a stop request has cut short, or that `mayStart` holds back, are
    /// empty.
    std::vector<Trial> run(const std::vector<Attempt>& attempts, const std::function<bool()>& mayStart = {});
    Trial run(const Attempt& attempt) { return std::move(run(std::vector{attempt}).front()); }

    [[nodiscard]] const Setup& setup() const { return m_setup; }
    [[nodiscard]] const std::stop_token& stop() const { return m_stop; }
    [[nodiscard]] bool stopped() const { return m_stop.stop_requested(); }
    [[nodiscard]] int jobs() const { return m_jobs; }
    [[nodiscard]] const Controls& controls() const { return m_controls; }
    /// The keys' names, as in `Right, Left, Space (jump)`.
    [[nodiscard]] std::string controlsText() const;
    /// Gets past the start screen, and ends when the controls work.
    [[nodiscard]] const Play& opening() const { return m_opening; }
    /// The scene's drives and its probe.
    [[nodiscard]] const std::vector<Play>& recorded() const { return m_recorded; }
    /// The recorded plays, and for a page one that tries each control.
    [[nodiscard]] const std::vector<Play>& starts() const { return m_starts; }
    /// One for each move, which holds it to the end of the level, or into the first wall.
    [[nodiscard]] std::vector<Play> longRuns() const;
    /// The run of the scene as it is, with its replays.
    [[nodiscard]] const Trial& ownTrial() const { return m_own; }
    [[nodiscard]] const Trial& idleTrial() const { return m_idle; }
    /// A map with no cells yet. Its cell size is the player's.
    [[nodiscard]] const Coverage& blankMap() const { return m_map; }
    [[nodiscard]] double longestPlay() const { return m_longest; }
    /// The scene's checks that fail with no input. They ask for a good play, and so are not held against a random one.
    [[nodiscard]] const std::set<std::string>& goals() const { return m_goals; }
    /// Seconds of game time in all runs so far.
    [[nodiscard]] double played() const { return m_played; }

    /// The opening, and then each of `held` for `seconds`, and then nothing for `rest`.
    [[nodiscard]] Play holding(const Controls& held, double seconds, double rest) const;

private:
    void findStarts();
    void findControls(const Drive& tried);
    void watchIdlePlay();
    void learnRoles();

    Setup m_setup;
    Setup m_surveyed; ///< For all runs but that of the scene as it is.
    int m_jobs;
    std::stop_token m_stop;
    Controls m_controls;
    Play m_opening{Drive(), 0};
    std::vector<Play> m_recorded;
    std::vector<Play> m_starts;
    Trial m_own;
    Trial m_idle;
    Coverage m_map;
    double m_longest;
    std::set<std::string> m_goals;
    double m_played = 0;
};

} // namespace shakedown::explore
