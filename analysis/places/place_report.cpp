#include "analysis/places/place_report.h"

#include "analysis/gap/wheel_gap.h"

namespace shakedown::gap {

Rules bindRules(Binder& b) {
    Rules rules;
    b.number(rules.limit, "gap.limit", 0.03, {{0.001, 100}, {0.01, 0.2}, 0.005, "m"},
             "Largest gap between a wheel and the scanned road that still counts as on the road");
    b.number(rules.radius, "gap.radius", 0.25, {{0.01, 20}, {0.1, 3}, 0.05, "m"},
             "Radius round a wheel in which the median of the scan's points gives the road's height");
    b.integer(rules.leastPoints, "gap.least_points", 4, {{1, 1000}, {1, 20}, 1},
              "Fewest scan points within gap.radius that are needed to measure a wheel's gap");
    return rules;
}

PlaceReport reportOn(const std::vector<PlaceRow>& rows, const std::vector<Records::Field>& more) {
    const Texts results{"on the road", "under the road", "over the road", "unknown"};
    PlaceReport report{{.name = "place",
                        .fields = {{"number"}, {"name"}, {"result", "", results}, {"wheel_gap", "m"}},
                        .listsPlaces = true}};
    std::ranges::copy(more, std::back_inserter(report.table.fields));
    std::array<double, 4> counts{};
    Numbers gaps;
    for (const PlaceRow& row : rows) {
        const std::size_t result = std::isnan(row.wheelGap) ? 3 : (!row.fault ? 0 : (row.wheelGap < 0 ? 1 : 2));
        ++counts.at(result);
        gaps.push_back(row.wheelGap);
        const auto number = static_cast<double>(gaps.size());
        report.table.rows.push_back({number, row.name, results[result], row.wheelGap});
        std::ranges::copy(row.more, std::back_inserter(report.table.rows.back()));
        if (!row.fault)
            continue;
        Finding& finding = report.findings.emplace_back(*row.fault);
        finding.where = row.name;
        finding.placeNumber = static_cast<int>(number);
    }
    report.metrics = {{"wheel_gap", std::abs(worstOf(gaps)), "m"}};
    for (std::size_t result = 0; const char* name : {"places_on_road", "places_under", "places_over", "places_unknown"})
        report.metrics.push_back({name, counts.at(result++)});
    return report;
}

} // namespace shakedown::gap
