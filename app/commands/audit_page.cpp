#include "analysis/launches/traces.h"
#include "app/commands/audit_report.h"
#include "core/base/text.h"
#include "panels/common/pictures.h"
#include "panels/common/widgets.h"
#include "panels/map/map_picture.h"
#include "runner/write/authorship.h"

namespace shakedown {

namespace {

constexpr auto pageStyle = R"(
body { margin: 0 auto; padding: 24px; max-width: 1500px; font: 15px/1.45 Inter, system-ui, sans-serif; background: #14171c; color: #e3e7ee }
h1 { font-size: 24px; margin: 0; overflow-wrap: anywhere } h2 { font-size: 18px; margin: 32px 0 10px }
p { margin: 6px 0 } .muted { color: #98a1b0 } .good { color: #4fc98a } .bad { color: #ff7066 }
.row { display: grid; gap: 16px; grid-template-columns: repeat(auto-fit, minmax(min(480px, 100%), 1fr)) }
.cards { display: grid; gap: 16px; grid-template-columns: repeat(auto-fill, minmax(320px, 1fr)) }
figure { margin: 0; background: #1d2128; border-radius: 8px; overflow: hidden } img { display: block; width: 100% }
figcaption { padding: 10px 12px; overflow-wrap: anywhere } code { font-size: 12.5px; color: #9fcaf5; overflow-wrap: anywhere }
table { border-collapse: collapse; font-variant-numeric: tabular-nums } li { margin: 4px 0 }
td, th { padding: 4px 14px; text-align: right; border-bottom: 1px solid #2c323c } td:first-child { text-align: left }
)";

std::string escapedHtml(const std::string& text) {
    return qt(onOneLine(text)).toHtmlEscaped().toStdString();
}

std::string element(const std::string& tag, const std::string& text, const std::string& style = "") {
    return "<" + tag + (style.empty() ? "" : " class=\"" + style + "\"") + ">" + escapedHtml(text) + "</" + tag + ">\n";
}

std::string figureOf(const QImage& image, const std::string& title, const std::string& captionHtml = "") {
    return "<figure><img alt=\"" + escapedHtml(title) + "\" src=\"data:image/png;base64," +
           QByteArray::fromStdString(pngOf(image)).toBase64().toStdString() + "\"><figcaption>" + element("b", title) +
           captionHtml + "</figcaption></figure>\n";
}

std::string tableOf(const std::vector<Texts>& rows) {
    std::string html = "<table>";
    for (const Texts& row : rows) {
        html += "<tr>";
        for (const std::string& cell : row)
            html += element(&row == rows.data() ? "th" : "td", cell);
        html += "</tr>";
    }
    return html + "</table>\n";
}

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
    std::string page = "<!DOCTYPE html>\n<html lang=\"en\"><meta charset=\"utf-8\">\n"
                       "<meta name=\"generator\" content=\"" +
                       std::string(authorMark) +
                       "\">\n"
                       "<meta name=\"viewport\" content=\"width=device-width\">\n" +
                       element("title", "Audit of " + file) + "<style>" + pageStyle + "</style>\n" +
                       element("h1", "Audit of " + file) + element("p", verdict(), passed() ? "good" : "bad");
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
