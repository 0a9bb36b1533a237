#pragma once

#include "core/base/lru_cache.h"
#include "core/capture/capture_builder.h"
#include "runner/setup/simulation.h"

namespace shakedown {

struct Setup;

namespace game {

class Game;
class Host;

/// The part of the load stage that starts a scene's game. It keeps the game's processes until one of its files changes.
class GameLoader {
public:
    /// The tunables of the audits that a scene's track or captures bring to its game.
    static std::vector<Tunable> auditTunablesOf(const Setup& setup);

    /// Starts the game, and gives `setup` what it declares. The setup's tuning must be as its files give it.
    void describe(Setup& setup);
    /// Makes the game the setup's source. Call after all overrides are applied to the tuning.
    void bind(Setup& setup);
    /// Reads the capture of a linked game's place. The last capture is cached.
    std::shared_ptr<const Capture> captureOf(const SiteSettings& place);

private:
    [[nodiscard]] std::string stamps() const;

    std::shared_ptr<Host> m_host;
    std::string m_signature;
    std::string m_stamps;
    std::optional<Diagnostic> m_failure;
    std::string m_failedOrder;
    std::shared_ptr<const Game> m_game;
    std::shared_ptr<const Simulation> m_simulation;
    LruCache<std::tuple<std::string, std::string, CapturePlacing>, Capture> m_captures{1};
};

} // namespace game
} // namespace shakedown
