#include "sim/hill/game.h"

#include "core/base/text.h"
#include "sim/hill/cart.h"

namespace shakedown::hill {
namespace {

class RaceGame final : public play::Game {
public:
    [[nodiscard]] std::string goal() const override {
        return "Beat the rival to the foot of the hill. There is no engine: crates give you thrust, and a crash "
               "costs you time. Brake for the hairpins.";
    }
    [[nodiscard]] double timeLimit() const override { return 300; }

    bool watch(const Recorder& frames) override {
        if (!m_rivalTime && hasFinished(frames, "rival.state"))
            m_rivalTime = frames.latestTime();
        return hasFinished(frames, "state");
    }

    [[nodiscard]] std::vector<Readout> readouts(const Recorder& frames) const override {
        const double lead = frames.latest("rival.lead");
        return {{"Speed", fixedText(frames.latest("speed") * 3.6, 0) + " km/h"},
                {lead > 0 ? "Behind by" : "Ahead by", fixedText(std::abs(lead), 0) + " m"},
                {"Crates", fixedText(frames.latest("crates"), 0)},
                {"Time", fixedText(frames.latestTime(), 1) + " s"}};
    }

    [[nodiscard]] Result result(const Recorder& frames) const override {
        const auto crashes = static_cast<std::size_t>(frames.latest("crash_count"));
        const std::string with = ", with " + std::to_string(crashes) + (crashes == 1 ? " crash." : " crashes.");
        const std::string time = fixedText(frames.latestTime(), 2) + " s";
        if (!hasFinished(frames, "state"))
            return {false, "Time is up", "You got " + fixedText(frames.latest("distance"), 0) + " m down" + with};
        if (m_rivalTime)
            return {false, "The rival wins",
                    "You took " + time + ", which is " + fixedText(frames.latestTime() - *m_rivalTime, 2) + " s more" +
                        with};
        return {true, "You win",
                "You took " + time + " and won by " + fixedText(-frames.latest("rival.lead"), 0) + " m" + with};
    }

private:
    static bool hasFinished(const Recorder& frames, std::string_view channel) {
        return frames.latest(channel) == static_cast<double>(Cart::Phase::Finished);
    }

    std::optional<double> m_rivalTime; ///< s
};

} // namespace

std::unique_ptr<play::Game> makeRaceGame() {
    return std::make_unique<RaceGame>();
}

} // namespace shakedown::hill
