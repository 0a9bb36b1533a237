#include "sim/hose/game.h"

#include "core/base/random.h"

namespace shakedown::hose {
namespace {

class FillUpGame final : public play::Game {
public:
    explicit FillUpGame(std::uint64_t seed) {
        Random random(seed, 2);
        for (double time = 1; time < limit; time += random.between(4, 7))
            m_kicks.push_back({time, random.between(0.6, 1.4), random.between(1.6, 2.2)});
    }

    [[nodiscard]] std::string goal() const override {
        return "Put 2 gallons in the car, and spill less than 1. The nozzle keeps jumping out, and you pay for every "
               "drop. Hold to catch it, and let go at the car's filler.";
    }
    [[nodiscard]] double timeLimit() const override { return limit; }

    /// A kick is a hand that snatches the nozzle, and then lets go for long enough to throw it.
    void interfere(double time, std::span<double> inputs) const override {
        constexpr double held = 0.12; // s
        constexpr double loose = 0.5; // s
        for (const Kick& kick : m_kicks)
            if (time >= kick.time && time < kick.time + held + loose)
                std::ranges::copy(std::array{time < kick.time + held ? 1.0 : 0.0, kick.x, kick.y}, inputs.begin());
    }

    bool watch(const Recorder& frames) override { return frames.latest("pumped.gallons") >= wanted; }

    [[nodiscard]] std::vector<Readout> readouts(const Recorder& frames) const override {
        return {{"In the car", fixedText(frames.latest("pumped.gallons"), 2) + " of 2 gal"},
                {"Spilt", fixedText(frames.latest("spilt.gallons"), 2) + " gal"},
                {"Bill", "$" + fixedText(frames.latest("bill"), 2)}};
    }

    [[nodiscard]] Result result(const Recorder& frames) const override {
        const bool isFull = frames.latest("pumped.gallons") >= wanted;
        const bool isWon = isFull && frames.latest("spilt.gallons") < 1;
        return {isWon, isWon ? "Filled up" : (isFull ? "Filled up, at a price" : "Time is up"),
                "Your bill is $" + fixedText(frames.latest("bill"), 2) + ", of which $" +
                    fixedText(frames.latest("spilt.dollars"), 2) + " is on the ground."};
    }

private:
    struct Kick {
        double time = 0; ///< s
        double x = 0;    ///< Where the hand pulls to, in metres.
        double y = 0;
    };

    static constexpr double wanted = 2; // gal
    static constexpr double limit = 45; // s

    std::vector<Kick> m_kicks;
};

} // namespace

std::unique_ptr<play::Game> makeFillUpGame(std::uint64_t seed) {
    return std::make_unique<FillUpGame>(seed);
}

} // namespace shakedown::hose
