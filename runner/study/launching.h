#pragma once

#include "analysis/launches/tally.h"
#include "runner/batch/part.h"
#include "runner/evaluate/outcome.h"

namespace shakedown {

// A track's audits. The window and `audit` both come here.

/// Refuses a setup that has no track.
void requireTrack(const Setup& setup);
/// The static audit alone, with no drive and no formulas. Throws what it refuses.
Outcome auditOnce(Setup setup);

struct LaunchRequest {
    bool asDrawn = false; ///< Though the setup seals its track.
    bool quick = false;
    int jobs = 1;
    std::stop_token stop;
    /// Is given the tally so far, a few times a second.
    std::function<void(std::shared_ptr<const launches::Tally>)> onProgress;
    parts::Shard shard;
    std::string part;   ///< Where to keep the results, and to resume from.
    bool fresh = false; ///< It does not resume.
    Texts flags;        ///< For the part: those that load the same setup.
};

constexpr auto launchesKind = "launches";

/// Of parts whose heads match. Refuses them if `setup` is not what they were run on.
std::shared_ptr<const launches::Tally> mergeLaunches(const Setup& setup, const Texts& files, const parts::Head& head);

/// Null if it was stopped before its first launch; otherwise it holds those that were done.
std::shared_ptr<const launches::Tally> runLaunches(const Setup& setup, const LaunchRequest& request);
std::shared_ptr<const launches::Tally> runLaunches(const std::shared_ptr<const launches::ProvingGround>& ground,
                                                   const LaunchRequest& request, const parts::Head& head = {});
/// Null if it was stopped.
std::shared_ptr<const launches::ProvingGround> provingGroundOf(const Setup& setup, bool asDrawn = false,
                                                               const std::stop_token& stop = {});

/// `3,000 of 7,316, 12 s left`.
std::string progressText(const launches::Tally& tally);
/// Whether both would give the same launches on the mesh as drawn, or else on the sealed one.
bool launchesAlike(const Setup& a, const Setup& b, bool sealed);
/// The launch that it runs in place of its lap, or 0.
int replayOf(const Setup& setup);

/// Makes the seal reach over where the cars of `asDrawn` escaped, and launches at it. While some get past, it does so
/// again, a few times at most. `setup` seals, and gains those places. Returns the last launches, or null if `launch`
/// gave null.
std::shared_ptr<const launches::Tally>
sealAgainstLaunches(Setup& setup, const launches::Tally& asDrawn,
                    const std::function<std::shared_ptr<const launches::Tally>()>& launch);

} // namespace shakedown
