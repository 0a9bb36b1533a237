#include "analysis/launches/traces.h"
#include "app/commands/audit_report.h"
#include "app/commands/html.h"
#include "core/base/text.h"
#include "panels/map/map_picture.h"

namespace shakedown {

namespace {

QImage closeUpOf(const Map& map, const Spot& spot, const Traces& traces) {
    const MapView view{{400, 260}, onPlan(spot.at), std::max(spot.size / 150.0, 0.2)};
    return pictureOf(map, view, 1.5, traces, false, &spot);
}

std::string worstExits(const launches::Tally& tally, const std::string& replayCommand) {
    constexpr std::size_t most = 12;
    const std::vector<Finding> findings = tally.findings();
    std::string html;
    for (std::size_t i = 0; i < std::min(tally.exits.size(), most); ++i)
        html += figureOf(
            closeUpOf(*tally.ground->map, *findings[i].spot, tracesOf(tally.exits[i].escapes)), findings[i].message,
            element("p", findings[i].why, "muted") +
                element("code", replayCommand + " --launch " + std::to_string(tally.exits[i].example->launch.number)));
    return html.empty() ? ""
                        : element("h2", "The worst of " + counted(tally.exits.size(), "exit") + ", " +
                                            lowered(tally.ground->map->name)) +
                              "<div class=\"cards\">" + html + "</div>\n";
}

std::string worstLeaks(const Map& map) {
    constexpr std::size_t most = 8;
    std::string html;
    for (const Finding& mark : map.marks | std::views::take(most))
        html += figureOf(closeUpOf(map, *mark.spot, {}), mark.message, element("p", mark.why, "muted"));
    return html.empty()
               ? ""
               : element("h2", "The static audit, " + lowered(map.name)) + "<div class=\"cards\">" + html + "</div>\n";
}

} // namespace

std::string AuditReport::html() const {
    const std::string file = outcome.setup->opening.file + (outcome.run.artefacts.empty() ? "" : ", once sealed");
    std::string page = pageStart("Audit of " + file) + element("p", verdict(), passed() ? "good" : "bad");
    if (!tallies.empty()) {
        const launches::Tally& last = *tallies.back();
        page +=
            element("p",
                    last.ground->car->spec().name +
                        (last.quick ? ". A sample of one launch in " + std::to_string(last.ground->rules.sample) : "") +
                        ". Rely on the places and rates of escape: a single launch will not repeat exactly in another "
                        "physics engine.",
                    "muted") +
            tableOf(launchRows());
    }
    page += element("h2", "The map") + "<div class=\"row\">";
    for (const std::shared_ptr<const Map>& map : outcome.run.maps)
        page += figureOf(pictureOf(*map, wholeViewOf(*map, 900), 1.5, tracesOn(*map)), map->name);
    page += "</div>\n";
    for (std::size_t i = tallies.size(); i-- > 0;)
        page += worstExits(*tallies[i], replayCommands[i]);
    page += worstLeaks(*outcome.run.maps.back());
    std::string others;
    for (const Finding& finding : judged.findings)
        others += finding.spot ? "" : element("li", finding.message + ". " + finding.why + " " + finding.remedy);
    return page + (others.empty() ? "" : element("h2", "Other findings") + "<ul>" + others + "</ul>\n") + "</html>\n";
}

Traces AuditReport::tracesOn(const Map& map) const {
    const auto tally = std::ranges::find(tallies, map.name, [](const auto& each) { return each->ground->map->name; });
    return tally == tallies.end() ? Traces() : tracesOf((*tally)->results);
}

} // namespace shakedown
