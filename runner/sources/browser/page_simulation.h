#pragma once

#include "runner/sources/browser/page_browsers.h"

namespace shakedown::game {

constexpr auto displayRateKey = "display_rate";

/// Runs a page in Chromium, on a virtual clock.
class PageSimulation final : public Simulation {
public:
    /// A constant's key, and where its literal is.
    struct Literal {
        std::string key;
        std::string file;
        std::string path;
    };
    // NOLINTNEXTLINE(bugprone-exception-escape): it follows the JSON library's move into a check that cannot throw.
    struct Plan {
        std::vector<Literal> literals;
        Texts clientKeys; ///< Keys of other tuning files, which reach the page only through the client's `tune`.
        std::vector<InputInfo> inputs;
        Texts clicks;
        nlohmann::json options; ///< The scene's `watch`, `player` and `storage`.
    };

    PageSimulation(std::shared_ptr<PageBrowsers> browsers, Plan plan)
        : m_browsers(std::move(browsers)), m_plan(std::move(plan)) {}

    [[nodiscard]] std::vector<Tunable> tunables() const override { return {}; }
    [[nodiscard]] std::vector<InputInfo> inputs() const override { return m_plan.inputs; }
    [[nodiscard]] Texts actions() const override { return m_plan.clicks; }
    [[nodiscard]] std::string driveGuide() const override;
    [[nodiscard]] bool isFixedAtStart(const std::string& /*key*/) const override { return true; }
    void run(const RunRequest& request, Sink& sink, const std::stop_token& stop) const override;

private:
    [[nodiscard]] nlohmann::json literalsOf(const Tuning& tuning) const;
    [[nodiscard]] nlohmann::json restartOrderFor(const RunRequest& request, const Tuning& tuning, InputFeed* feed,
                                                 std::size_t steps) const;
    void drive(const RunRequest& request, Sink& sink, const std::stop_token& stop) const;

    std::shared_ptr<PageBrowsers> m_browsers;
    Plan m_plan;
};

} // namespace shakedown::game
