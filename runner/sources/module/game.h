#pragma once

#include "core/run/simulation.h"
#include "runner/protocol/host.h"
#include "runner/protocol/orders.h"
#include "runner/protocol/repeat_check.h"

namespace shakedown::game {

/// A game that we run, tied to the keys of a scene's tuning.
class Game {
public:
    /// A literal of the game's source, which is overridden as the module is evaluated.
    struct Literal {
        std::string key;
        std::string file;
        std::string path;

        bool operator==(const Literal&) const = default;
    };
    struct Keys {
        std::map<std::string, std::string> given; ///< Tuning keys, by the game's name for each.
        std::vector<Literal> literals;

        bool operator==(const Keys&) const = default;
    };
    /// Where a run takes place.
    struct World {
        std::string json = "{}";
        WheelGauge gauge;
    };

    Game(std::shared_ptr<Host> host, Keys keys) : m_host(std::move(host)), m_keys(std::move(keys)) {}

    [[nodiscard]] Host& host() const { return *m_host; }
    [[nodiscard]] const Keys& keys() const { return m_keys; }

    /// The orders that start a run. With `mayReuse`, a module need not be evaluated again unless a literal has changed.
    [[nodiscard]] std::string openingOrders(const RunRequest& request, const World& world, bool draws,
                                            bool mayReuse) const;
    /// `show`, if set, is given the run as it grows. An error that the game throws becomes the run's `refusal`.
    [[nodiscard]] Run run(const RunRequest& request, const World& world, bool draws, const std::stop_token& stop,
                          const std::function<void(Run)>& show = {}) const;

private:
    [[nodiscard]] Values valuesOf(const Tuning& tuning) const;
    [[nodiscard]] Run runOnce(const RunRequest& request, const World& world, bool draws, const std::stop_token& stop,
                              const std::function<void(Run)>& show) const;
    void stepThrough(const RunRequest& request, Host::Worker& worker, RunBuilder& builder, const std::stop_token& stop,
                     const std::function<void(Run)>& show) const;

    std::shared_ptr<Host> m_host;
    Keys m_keys;
    mutable RepeatCheck m_repeatCheck;
};

/// The simulation of a game with no track and no capture.
class GameSimulation : public Simulation {
public:
    explicit GameSimulation(std::shared_ptr<const Game> game) : m_game(std::move(game)) {}

    [[nodiscard]] std::vector<Tunable> tunables() const override { return manifest().tunables; }
    [[nodiscard]] std::vector<InputInfo> inputs() const override { return manifest().inputs; }
    [[nodiscard]] Texts actions() const override { return manifest().actions; }
    [[nodiscard]] std::string driveGuide() const override { return "You are driving the game with its own inputs."; }
    [[nodiscard]] bool isFixedAtStart(const std::string& key) const override;
    void run(const RunRequest& request, Sink& sink, const std::stop_token& stop) const override;

private:
    [[nodiscard]] const Manifest& manifest() const { return *m_game->host().manifest(); }

    std::shared_ptr<const Game> m_game;
};

} // namespace shakedown::game
