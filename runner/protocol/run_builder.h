#pragma once

#include "analysis/constraints/solver_report.h"
#include "analysis/gap/wheel_gap.h"
#include "runner/protocol/drawings.h"
#include "runner/protocol/events.h"
#include "runner/protocol/frames.h"
#include "runner/protocol/world_builder.h"

namespace shakedown::game {

/// A capture, and the rules for measuring the gap between it and a game's wheels.
struct WheelGauge {
    std::shared_ptr<const Capture> capture;
    double radius = 0;
    int leastPoints = 0;
};

/// Parses an `error` message. The error is located at `origin` if the message names no file.
Diagnostic errorIn(const nlohmann::json& message, const std::string& origin);

/// Builds a run from all that a game sends, whether it comes by a socket or by standard streams.
class RunBuilder {
public:
    struct Options {
        std::string origin;          ///< The game's name in error messages.
        double ticksPerSecond = 1e6; ///< A game that we step ourselves has a tick for each step.
        std::shared_ptr<const Manifest> manifest = std::make_shared<const Manifest>();
        WheelGauge gauge;
    };

    explicit RunBuilder(Options options);

    /// Takes one line. A bad line is counted, and changes nothing else.
    void take(std::string_view line);
    /// The number of bytes of packed rows that must be given to `takePacked`, after a `frames` or `steps` message.
    [[nodiscard]] std::size_t awaitedBytes() const { return m_awaitedBytes; }
    void takePacked(std::string_view bytes);
    /// Marks the timeline with something that the editor did.
    void mark(const std::string& what, const std::string& value);

    [[nodiscard]] const std::string& name() const { return m_name; }
    [[nodiscard]] double version() const { return m_version; }
    /// The game's manifest. The pointer changes whenever the game declares again.
    [[nodiscard]] const std::shared_ptr<const Manifest>& manifest() const { return m_options.manifest; }
    [[nodiscard]] bool isDeclared() const { return m_isDeclared; }
    [[nodiscard]] const Frames& frames() const { return m_frames; }
    /// Number of orders that the game has reported as done.
    [[nodiscard]] std::size_t done() const { return m_done; }
    /// True if the game has no more steps to take.
    [[nodiscard]] bool isFinished() const { return m_isFinished; }
    /// The first error that the game threw.
    [[nodiscard]] const std::optional<Diagnostic>& error() const { return m_error; }
    [[nodiscard]] std::size_t dropped() const { return m_dropped + m_frames.refused(); }
    [[nodiscard]] std::size_t badMessages() const { return m_bad; }
    [[nodiscard]] const std::string& firstBadCause() const { return m_firstBadCause; }
    /// The player's inputs since the game last started, and the seed that it started with.
    [[nodiscard]] Drive drive() const;
    [[nodiscard]] std::uint64_t seed() const { return m_seed; }

    [[nodiscard]] Run snapshot() const;
    /// Gives back the memory that reading a long run has taken.
    void release() const { m_spill->release(); }

private:
    void dispatch(std::string_view line);
    void takeHello(const nlohmann::json& message);
    void takeDeclare(const nlohmann::json& message);
    void takeChannels(const nlohmann::json& message) { m_frames.name(message); }
    void takeFrames(const nlohmann::json& message);
    void takeWorld(const nlohmann::json& message) { m_world.take(message, m_frames.size()); }
    void takeSteps(const nlohmann::json& message);
    void takeEvent(const nlohmann::json& message);
    void takeProfile(const nlohmann::json& message);
    void takeScenery(const nlohmann::json& message);
    void takeWheels(const nlohmann::json& message);
    void takeInput(const nlohmann::json& message);
    void takeRestarted(const nlohmann::json& message);
    void takeDropped(const nlohmann::json& message);
    void takeError(const nlohmann::json& message);
    void takeFinding(const nlohmann::json& message);
    void takeDone(const nlohmann::json& message);
    void takeParticles(const nlohmann::json& message, std::string_view line);
    void noteBad(const std::string& cause, std::string_view line);
    void declareEvents();
    void addLosses(Run& run) const;

    Options m_options;
    std::shared_ptr<Spill> m_spill = std::make_shared<Spill>();
    Frames m_frames;
    Events m_events;
    Drawings m_drawings;
    WorldBuilder m_world;
    std::vector<Run> m_profiles;
    std::optional<SolverReport> m_solver;
    std::optional<gap::Gauge> m_gauge;
    std::vector<InputTrack> m_inputs;
    std::size_t m_inputChanges = 0;
    std::vector<Finding> m_findings;
    std::optional<Diagnostic> m_error;
    std::string m_name;
    bool m_hasLostData = false;
    std::string m_firstBad;
    std::string m_firstBadCause;
    double m_version = 0;
    std::uint64_t m_seed = 0;
    std::size_t m_lines = 0;
    std::size_t m_awaitedBytes = 0;
    std::size_t m_done = 0;
    std::size_t m_dropped = 0;
    double m_firstDropped = 0; ///< Time of the first dropped frame, in seconds.
    std::size_t m_bad = 0;
    bool m_awaitsSteps = false; ///< The awaited bytes are steps of the world, and not frames.
    bool m_isDeclared = false;
    bool m_isFinished = false;
};

} // namespace shakedown::game
