#pragma once

#include "core/base/job.h"
#include "core/recording/provenance.h"
#include "core/run/simulation.h"
#include "runner/setup/overrides.h"

namespace shakedown {

struct Setup;
namespace track {
class TrackSimulation;
}
namespace places {
class PlaceSimulation;
}

/// How one run is wanted.
struct RunOptions {
    bool wantsDrawings = false;
    Job job;
    std::function<void(const Run&)> everySecond; ///< If set, is given the run as it grows.
};

/// Where a scene's frames come from: a built-in simulation, a module, a page or a log. This base class is the source of
/// a scene that only has constants. A source changes only while its scene is loaded, and any thread may then run it.
class Source {
public:
    /// What a source can do. Panels and commands ask these, and never which kind of source it is.
    struct Traits {
        std::string name; ///< Its name in a recording. Empty if it simulates nothing.
        bool hasFrames = false;
        bool isStored = false;           ///< Its frames are read from `storedFile`.
        bool isLive = false;             ///< It runs by itself in real time, and so is never the same twice.
        bool isUserCode = false;         ///< It is the user's own game, so its outputs are known only once it has run.
        bool acceptsUnknownKeys = false; ///< It has not declared its tunables yet, so any key may turn out to be one.
        bool needsProcesses = false;     ///< Its runs take turns on threads, so a batch needs worker processes.
        bool hasOwnWindow = false;       ///< The user drives it in its own window, and may tune it meanwhile.
        bool takesRoad = false;
        bool takesMesh = false;
        bool takesCapture = false;
    };

    /// A file that one of the source's scene keys names.
    struct NamedFile {
        KeyPath key;
        std::string path;
        std::string suffix; ///< What follows the path in the scene, such as a page's query.
    };

    virtual ~Source() = default;

    [[nodiscard]] const Traits& traits() const { return m_traits; }
    [[nodiscard]] virtual std::vector<NamedFile> namedFiles() const { return {}; }
    /// The program that it would run, which the user may have to allow.
    [[nodiscard]] virtual std::optional<SceneCode> code() const { return std::nullopt; }

    // The load stage calls these four in order.
    /// Adjusts the scene, before any file that it names is read.
    virtual void prepare(Setup& /*setup*/) {}
    /// The tunables that are known without running anything.
    [[nodiscard]] virtual std::vector<Tunable> tunables(const Setup& /*setup*/) const { return {}; }
    /// Starts the source. The tuning is as its files give it, and the source may add to it.
    virtual void start(Setup& /*setup*/) {}
    /// Called once the scene's values, the preset and the command line's values are in the tuning.
    virtual void finish(const Setup& /*setup*/) {}

    /// The model that can be run again with other constants, seeds and inputs. Null if the source has none.
    [[nodiscard]] virtual const Simulation* simulation() const { return nullptr; }
    /// The same model, if it audits a track, or if it runs in scanned places.
    [[nodiscard]] virtual const track::TrackSimulation* onTrack() const { return nullptr; }
    [[nodiscard]] virtual const places::PlaceSimulation* inPlaces() const { return nullptr; }

    /// Whether a run can depend on the tunable. Other keys serve only the scene's formulas.
    [[nodiscard]] virtual bool reads(const std::string& /*key*/) const { return true; }
    /// The files of its program, and a text that changes when the program is loaded from changed files.
    [[nodiscard]] virtual Texts programFiles() const { return {}; }
    [[nodiscard]] virtual std::string programStamp() const { return ""; }
    /// The file that holds its frames, and how that was made if it is a recording.
    [[nodiscard]] virtual std::string storedFile() const { return ""; }
    [[nodiscard]] virtual const Provenance* provenance() const { return nullptr; }

    /// Throws `InputError` if there is no run at all. A run that goes wrong part way has its `refusal` set.
    [[nodiscard]] virtual std::shared_ptr<const Run> run(const Setup& setup, const RunOptions& options) const;

    // A page has these two. Other sources declare their controls and channels, and need neither.
    /// Tries each control that the game answers to. Throws `InputError`.
    [[nodiscard]] virtual Drive ownDrive(const Setup& /*setup*/, const Job& /*job*/) const { return {}; }
    /// A source whose runs all have the channels and the player that `drive` shows, whatever their own input. That
    /// saves two runs for each new input.
    [[nodiscard]] virtual std::shared_ptr<const Source> surveyedWith(const Drive& /*drive*/, double /*seconds*/) const {
        return nullptr;
    }

    // A source whose runs have a `recipe` has these two. Both throw `InputError`.
    /// Replays `run` at other display rates, and returns what that shows. With `isAside`, it keeps out of the way of
    /// the runs that the user is waiting for.
    [[nodiscard]] virtual std::vector<Finding> replayFindings(const Run& /*run*/, const Job& /*job*/,
                                                              bool /*isAside*/) const {
        return {};
    }
    /// Replays `run`, and gives `take` the game's own picture, as a JPEG, at each of the rising `rows`.
    virtual void photograph(const Run& /*run*/, const std::vector<std::size_t>& /*rows*/, const Job& /*job*/,
                            const std::function<void(std::size_t row, std::string jpeg)>& /*take*/) const {}

protected:
    Traits m_traits;
};

} // namespace shakedown
