#include "runner/protocol/profiles.h"

#include "analysis/profile/road_report.h"
#include "core/base/text.h"
#include "core/run/recorder.h"
#include "runner/protocol/message.h"

namespace shakedown::game {
namespace {

/// The game's acceleration from rest, interpolated from samples at evenly spaced grades from −1 to 1.
StartRule startRuleIn(const Message& message) {
    const Numbers samples = numbersIn(message, "start_acceleration");
    if (samples.size() < 2)
        return {};
    if (!std::ranges::all_of(samples, [](double sample) { return std::isfinite(sample); }))
        throw BadMessage("'start_acceleration' must be finite on every grade from -1 to 1");
    return [samples](double grade) {
        const auto last = static_cast<double>(samples.size() - 1);
        const double place = std::isnan(grade) ? 0 : std::clamp((grade + 1) / 2, 0.0, 1.0) * last;
        const auto below = static_cast<std::size_t>(std::min(place, last - 1));
        return std::lerp(samples[below], samples[below + 1], place - static_cast<double>(below));
    };
}

/// Adds `grade` to a table that has only `height`, or `height` to a table that has only `grade`.
void completeSlopes(Table& table, double spacing) {
    const std::size_t rows = table.axis.size();
    if (const Channel* height = table.find("height"); height && !table.find("grade")) {
        const Column grades = columnOf(rows, [&](std::size_t row) {
            const std::size_t from = std::min(row, rows - 2);
            return (height->values[from + 1] - height->values[from]) / spacing;
        });
        table.channels.push_back({{"grade", "m/m", "Slope of the road, negative downhill", 4}, grades});
    } else if (const Channel* grade = table.find("grade"); grade && !height) {
        double reached = 0;
        const Column heights = columnOf(rows, [&](std::size_t row) {
            return reached += row == 0 ? 0 : (grade->values[row - 1] + grade->values[row]) / 2 * spacing;
        });
        table.channels.push_back({{"height", "m", "Height of the road, summed from its grades", 2}, heights});
    }
}

/// The road's path in 3D. If the message has no `points`, the road runs straight along x.
std::shared_ptr<const Path> pathIn(const Message& message, const Table& table, double spacing) {
    const std::vector<glm::dvec3> points = pointsIn(message, "points");
    Path path{.points = {points.begin(), points.end()},
              .halfWidth = std::clamp(numberIn(message, "width", 8), 0.01, 1e4) / 2};
    const Channel* height = table.find("height");
    for (std::size_t row = 0; points.empty() && height && row < table.axis.size(); ++row)
        path.points.emplace_back(table.axis.at(row), std::isnan(height->values[row]) ? 0 : height->values[row], 0);
    if (path.points.size() < 2)
        return nullptr;
    path.spacing = spacing * static_cast<double>(table.axis.size() - 1) / static_cast<double>(path.points.size() - 1);
    return std::make_shared<const Path>(std::move(path));
}

Table profileTableIn(const Message& message, const Manifest& manifest, double spacing) {
    Table table;
    for (const Message& entry : listIn(message, "channels", 100)) {
        const std::string name = nameIn(entry, "name");
        const Numbers values = numbersIn(entry, "values");
        if (values.size() < 2 || (!table.channels.empty() && values.size() != table.axis.size()))
            throw BadMessage("a profile's lists must be equally long, with two values or more");
        const std::string usual = name == "height" ? "m" : (name == "grade" ? "m/m" : "");
        table.axis = evenAxis("along", "m", 1 / spacing, values.size());
        table.channels.push_back({{name, manifest.units.contains(name) ? manifest.unitOf(name) : usual, "",
                                   2 + 2 * static_cast<int>(table.channels.size())},
                                  columnOf(values.size(), [&](std::size_t row) { return values[row]; })});
    }
    if (table.channels.empty())
        throw BadMessage("a profile needs a list of numbers, such as `height` or `grade`");
    completeSlopes(table, spacing);
    return table;
}

} // namespace

Run profileIn(const Message& message, const Manifest& manifest) {
    const double spacing = numberIn(message, "spacing");
    if (!Range{1e-6, 1e6}.contains(spacing))
        throw BadMessage("a profile's 'spacing' must be metres between its samples, and more than 0");
    Profile profile{.name = nameIn(message, "name"), .table = profileTableIn(message, manifest, spacing)};
    profile.path = pathIn(message, profile.table, spacing);
    if (fieldOf(message, "rider"))
        profile.riders = {{"you", nameIn(message, "rider")}};

    Recorder recorder(false);
    const Channel* grade = profile.table.find("grade");
    if (!grade) {
        profile.shown = {profile.table.channels.front().info.name};
        recorder.addProfile(std::move(profile));
        return recorder.snapshot(true);
    }
    profile.shown = {"height", "grade"};
    std::vector<GradeStep> steps;
    for (std::size_t row = 0; row < grade->values.size(); ++row) {
        if (std::isnan(grade->values[row]))
            throw BadMessage("the profile " + inQuotes(profile.name) + " is not finite at " +
                             roundedText(profile.table.axis.at(row), 6) + " m");
        steps.push_back(
            {profile.table.axis.at(row) - spacing / 2, profile.table.axis.at(row) + spacing / 2, grade->values[row]});
    }
    reportRoad(std::move(profile),
               {.onTarmac = startRuleIn(message),
                .steps = steps,
                .leastCrease = numberIn(message, "least_crease", 0.02),
                .stallRemedy =
                    [](const std::string& threshold) { return "Keep the generator's grades below " + threshold + "."; },
                .creaseRemedy = "Blend the two grades over a few metres, unless the jump is wanted."},
               recorder);
    return recorder.snapshot(true);
}

} // namespace shakedown::game
