#include "runner/write/replay_page.h"

#include "core/base/files.h"
#include "core/play/drawing_stream.h"
#include "runner/evaluate/default_plots.h"
#include "runner/write/web_page.h"

#include <QDir>
#include <QRegularExpression>
#include <nlohmann/json.hpp>

#include <set>

namespace shakedown {
namespace {

using nlohmann::json;

/// `text` with each absolute path or address cut down to its file's name.
std::string withoutFolders(const std::string& text, const Setup& setup) {
    QString shown = QString::fromStdString(text);
    // A folder that is known may have spaces in its name, which the pattern cannot tell from the end of a path.
    for (const QString& folder :
         {QFileInfo(QString::fromStdString(setup.opening.file)).absolutePath(), QDir::homePath()})
        shown.replace(folder.size() > 1 ? folder : "//", folder.size() > 1 ? "/." : "//");
    static const QRegularExpression folders(
        R"((?<![\w/)\]°%])(\w+://[^\s/]*|\.\.)?(/[^\s/'"`]+)*/(?=[^\s/]+\.\w|[^\s/]*/))");
    return shown.remove(folders).toStdString();
}

std::optional<Finding> firstFaultIn(const Run& run) {
    if (run.refusal)
        return Finding{.severity = Severity::Failure,
                       .message = "The run stops here: " + run.refusal->message,
                       .time = run.end(),
                       .source = run.refusal->location};
    const auto rank = [](const Finding& finding) {
        return std::tuple(!finding.time && !finding.spot, !finding.fails(), !finding.time);
    };
    const auto first = std::ranges::min_element(run.findings, {}, rank);
    return first == run.findings.end() ? std::nullopt : std::optional(*first);
}

json spotJson(const Spot& spot) {
    json lines = json::array();
    const auto addLine = [&](glm::vec3 from, glm::vec3 to) {
        lines.insert(lines.end(), {from.x, from.y, from.z, to.x, to.y, to.z});
    };
    for (const auto& [from, to] : spot.edge)
        addLine(from, to);
    for (std::size_t i = 1; i < spot.route.size(); ++i)
        addLine(spot.route[i - 1], spot.route[i]);
    return {{"at", {spot.at.x, spot.at.y, spot.at.z}}, {"size", spot.size}, {"lines", lines}};
}

json findingsOf(const Outcome& outcome, const std::optional<Finding>& opened) {
    constexpr std::size_t most = 200;
    std::vector<Finding> findings = outcome.run.findings;
    const auto isOpened = [&](const Finding& finding) { return opened && finding.message == opened->message; };
    if (opened && std::ranges::none_of(findings, isOpened))
        findings.push_back(*opened);
    std::ranges::stable_sort(findings, {}, [&](const Finding& it) { return std::pair(!isOpened(it), !it.fails()); });
    findings.resize(std::min(findings.size(), most));
    json all = json::array();
    for (const Finding& finding : findings) {
        json& entry = all.emplace_back(json{{"fails", finding.fails()}});
        for (const auto& [key, text] :
             {std::pair("message", finding.message), {"why", finding.why}, {"remedy", finding.remedy}})
            entry[key] = withoutFolders(text, *outcome.setup);
        if (finding.source.line > 0)
            entry["line"] = fileNameOf(finding.source.file) + ":" + std::to_string(finding.source.line);
        if (finding.time)
            entry["time"] = *finding.time;
        if (finding.spot)
            entry["spot"] = spotJson(*finding.spot);
    }
    return all;
}

template <class Number>
std::string bytesOfAll(const std::vector<Number>& numbers) {
    return {reinterpret_cast<const char*>(numbers.data()), numbers.size() * sizeof(Number)};
}

/// Adds the files of a curve. Away from `focus`, a long one keeps only the extremes of each stretch of rows.
json addCurve(const Series& series, double focus, const Setup& setup, WebPage& page) {
    constexpr std::size_t mostStretches = 10'000;
    constexpr std::size_t nearRows = 2'000;
    const Column& column = series.channel->values;
    const std::size_t stride = column.size() / mostStretches + 1;
    const std::size_t focusRow = series.axis->rowAt(focus);
    Numbers points; // Time and value in turn.
    for (std::size_t row = 0, end = 0; row < column.size(); row = end) {
        const bool isNear = row + nearRows + stride > focusRow && row < focusRow + nearRows;
        end = std::min(row + (isNear ? 1 : stride), column.size());
        const Extent<double> extent = column.extent(row, end);
        const bool rises = column[row] <= column[end - 1];
        points.insert(points.end(),
                      {series.axis->at(row), extent.empty() ? missing : (rises ? extent.low : extent.high)});
        if (end > row + 1 && !extent.empty())
            points.insert(points.end(), {series.axis->at(end - 1), rises ? extent.high : extent.low});
    }
    const std::string file = "curve" + std::to_string(page.files.size());
    page.files[file] = bytesOfAll(points);
    const ChannelInfo& info = series.channel->info;
    const ShownUnit unit = shownUnit(info.unit);
    Texts states;
    for (const std::string& state : info.states)
        states.push_back(withoutFolders(state, setup));
    return {{"name", info.name},     {"unit", unit.unit}, {"factor", unit.factor},
            {"colour", info.colour}, {"states", states},  {"file", file}};
}

/// The rows to draw: every one near `focus`, and then as many of the rest as fit, at up to 30 a second.
std::set<std::size_t> drawnRowsOf(const Outcome& outcome, double focus) {
    constexpr std::size_t budget = 40'000'000; // Bytes, before they are compressed.
    constexpr std::size_t trials = 5;
    const Axis& clock = outcome.run.tables.front().axis;
    std::size_t bytes = 1;
    for (std::size_t trial = 0; trial < trials; ++trial) {
        play::DrawingStream stream;
        const std::size_t row = clock.size() * trial / trials;
        stream.encode(outcome.animator->drawingAt(*outcome.simulated, clock.at(row), false));
        const double next = clock.at(std::min(row + 4, clock.size() - 1));
        bytes += stream.encode(outcome.animator->drawingAt(*outcome.simulated, next, false)).size() / trials;
    }
    const std::size_t most = std::clamp<std::size_t>(budget / bytes, 60, 10'000);
    const std::size_t near = std::min<std::size_t>(most / 8, 60);
    const std::size_t focusRow = clock.rowAt(focus);
    std::set<std::size_t> rows{0, clock.size() - 1};
    for (std::size_t row = focusRow - std::min(near, focusRow); row < std::min(focusRow + near, clock.size()); ++row)
        rows.insert(row);
    const double interval = std::max(1.0 / 30, outcome.run.duration() / static_cast<double>(most - rows.size()));
    for (int i = 0; i * interval < outcome.run.duration(); ++i)
        rows.insert(clock.rowAt(clock.first() + i * interval + 1e-6));
    return rows;
}

Numbers addDrawings(const Outcome& outcome, double focus, const Job& job, WebPage& page) {
    const auto drawingAt = [&](double time, bool scenery) {
        Drawing drawing = outcome.animator->drawingAt(*outcome.simulated, time, scenery);
        for (Label& label : drawing.labels)
            label.text = withoutFolders(label.text, *outcome.setup);
        return drawing;
    };
    page.addScenery(play::sceneryIn(drawingAt(focus, true), drawingAt(focus, false)));
    const std::set<std::size_t> rows = drawnRowsOf(outcome, focus);
    Numbers times;
    play::DrawingStream stream;
    for (const std::size_t row : rows) {
        if (job.cancelled())
            throw InputError({outcome.setup->opening.file}, "the replay was cancelled, and nothing was written");
        page.files["drawings"] +=
            stream.encode(drawingAt(times.emplace_back(outcome.run.tables.front().axis.at(row)), false));
        job.report(static_cast<double>(times.size()) / static_cast<double>(rows.size()));
    }
    return times;
}

} // namespace

std::string replayPageOf(const Outcome& outcome, ReplayView view, const Job& job) {
    const Run& run = outcome.run;
    const std::optional<Finding> opened = view.finding ? view.finding : firstFaultIn(run);
    const double focus = opened && opened->time ? *opened->time : run.bestTime.value_or(run.start());
    if (view.plots.empty())
        view.plots = defaultPlotsOf(outcome);
    for (std::string& name : view.plots | std::views::join)
        name = findSeries(run, name) ? name : plottedChannel(name);
    const auto isPlotted = [&](const std::string& name) {
        return std::ranges::any_of(view.plots, [&](const Texts& plot) { return std::ranges::count(plot, name) > 0; });
    };
    if (opened && !opened->channels.empty() && !isPlotted(opened->channels.front()))
        view.plots.insert(view.plots.begin(), {opened->channels.front()});

    WebPage page{.script = "replay", .title = withoutFolders(pageTitleOf(*outcome.setup), *outcome.setup)};
    json plots = json::array();
    for (const Texts& names : view.plots) {
        json curves = json::array();
        for (const std::string& name : names)
            if (const Series series = findSeries(run, name))
                curves.push_back(addCurve(series, focus, *outcome.setup, page));
        if (!curves.empty())
            plots.push_back(std::move(curves));
    }
    page.describe({{"start", run.start()},
                   {"end", run.end()},
                   {"opensAt", focus},
                   {"step", run.tables.front().axis.usualStep()},
                   {"findings", findingsOf(outcome, opened)},
                   {"plots", plots},
                   {"times", outcome.animator ? addDrawings(outcome, focus, job, page) : Numbers()}});
    return page.html();
}

} // namespace shakedown
