#pragma once

#include "analysis/launches/tally.h"
#include "runner/batch/part.h"
#include "runner/evaluate/outcome.h"

namespace shakedown {

// A track's audits, shared by the window and the `audit` command.

/// Refuses a setup that has no track.
void requireTrack(const Setup& setup);
/// Runs only the static audit, with no drive and no formulas. Throws `InputError` if the audit refuses the track.
Outcome auditOnce(Setup setup);

/// The launches that were run on a setup.
struct Launched {
    std::shared_ptr<const Setup> setup;
    std::shared_ptr<const launches::Tally> tally; ///< Null if there has been no audit.
};

struct LaunchRequest {
    bool asDrawn = false; ///< Launch at the unsealed mesh, even if the setup seals its track.
    bool quick = false;
    int jobs = 1;
    std::stop_token stop;
    /// Called with the tally so far, a few times a second.
    std::function<void(std::shared_ptr<const launches::Tally>)> onProgress;
    parts::Shard shard;
    std::string part;   ///< The part file to keep the results in, and to resume from.
    bool fresh = false; ///< Start again instead of resuming.
    Texts flags;        ///< Command-line flags that load the same setup. They are stored in the part.
    Launched earlier;   ///< Its launches are not run again if the edits since cannot affect them. Not for a part.
};

constexpr auto launchesKind = "launches";

/// Merges the launches of parts whose heads match. Refuses parts that were not run on `setup`.
std::shared_ptr<const launches::Tally> mergeLaunches(const Setup& setup, const Texts& files, const parts::Head& head);

/// Returns the launches that were done. Null if stopped before the first launch.
std::shared_ptr<const launches::Tally> runLaunches(const Setup& setup, const LaunchRequest& request);

/// Runs the launches in this process, and keeps no part.
std::shared_ptr<const launches::Tally> runLaunches(const std::shared_ptr<const launches::ProvingGround>& ground,
                                                   const LaunchRequest& request);

/// The worker's side of `runLaunches`.
std::function<std::string(std::string_view)> serveLaunches(const Setup& setup, const nlohmann::json& task);
/// Null if a stop was requested.
std::shared_ptr<const launches::ProvingGround> provingGroundOf(const Setup& setup, bool asDrawn = false,
                                                               const std::stop_token& stop = {});

/// Text such as `3000 of 7316, 12 s left`.
std::string progressText(const launches::Tally& tally);
/// The number of the launch that the setup replays instead of its lap, or 0.
int replayOf(const Setup& setup);

/// Extends the seal over the points where the cars of `asDrawn` escaped, and calls `launch`. Repeats while cars still
/// escape, for three seals at most. `setup` must have sealing on, and gains those points. Returns the last launches, or
/// null if `launch` gave null.
std::shared_ptr<const launches::Tally>
sealAgainstLaunches(Setup& setup, const launches::Tally& asDrawn,
                    const std::function<std::shared_ptr<const launches::Tally>()>& launch);

} // namespace shakedown
