#pragma once

#include "core/platform/temporary_folder.h"
#include "core/run/simulation.h"
#include "runner/protocol/host.h"
#include "runner/protocol/repeat_check.h"

#include <nlohmann/json.hpp>

namespace shakedown::game {

/// The names of the things that move in a page's run, and that of the player, which is empty if there is none.
std::pair<Texts, std::string> movingThingsOf(const Run& run);

/// Reads until the host has answered `count` step orders. False if it was stopped. Throws the page's error.
bool awaitSteps(Host::Worker& worker, RunBuilder& builder, std::size_t count, const std::stop_token& stop);
/// The run so far.
Run pageRunOf(const RunBuilder& builder);

/// The browsers that run one version of a page's files. Those that are unseen are reused between runs.
struct PageBrowsers {
    /// Starts no process. `served` tells the page host what to serve, and how.
    PageBrowsers(nlohmann::json served, const SourceLocation& location);

    /// Carries out a `restart` order, and steps to its end. `shownTo` may be null.
    Run run(Host& host, const nlohmann::json& order, const std::stop_token& stop, Sink* shownTo) const;
    /// A host of its own, for a browser that the user sees.
    [[nodiscard]] Host newHost() const { return {program, "", folder}; }

    std::shared_ptr<const TemporaryFolder> folder =
        std::make_shared<const TemporaryFolder>(); ///< Holds their profiles.
    Program program;
    nlohmann::json site;
    Host unseen;
    Host aside; ///< For replays and pictures, so that cancelling one never closes the browser that a slider needs.
    RepeatCheck repeatCheck;
};

} // namespace shakedown::game
