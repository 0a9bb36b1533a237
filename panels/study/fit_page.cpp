#include "panels/study/fit_page.h"

#include "core/base/files.h"
#include "core/base/text.h"
#include "panels/common/chart_axes.h"
#include "panels/common/pictures.h"
#include "panels/common/theme.h"
#include "panels/common/widgets.h"
#include "workbench/study_changes.h"

#include <QCategoryAxis>
#include <QChartView>
#include <QFileDialog>
#include <QHeaderView>
#include <QLineSeries>
#include <QPushButton>
#include <QScatterSeries>
#include <QSpinBox>
#include <QTreeWidget>
#include <QVBoxLayout>

namespace shakedown {
namespace {

std::string presentValueOf(const Workbench& workbench, const std::string& name) {
    for (const Metric& metric : workbench.outcome() ? workbench.outcome()->run.metrics : std::vector<Metric>())
        if (metric.name == name && std::isfinite(metric.value))
            return roundedText(metric.value, 3);
    return "";
}

} // namespace

FitPage::FitPage(Workbench& workbench)
    : StudyPage(workbench, Studies::Kind::Fit, "Fit"),
      m_vary(new PairList("Vary a tunable", ValueFields::Form::Bounds,
                          [&workbench](const std::string& key) { return wholeRangeOf(*workbench.setup(), key, 0); })),
      m_targets(new PairList("Aim a metric at a value", ValueFields::Form::Target,
                             [&workbench](const std::string& name) { return presentValueOf(workbench, name); })),
      m_match(
          new PairList("Match a channel to a log", ValueFields::Form::Error, [](const std::string&) { return ""; })),
      m_logButton(new QPushButton), m_result(new QWidget), m_values(new QTreeWidget), m_history(new QChartView),
      m_take(new QPushButton) {
    m_vary->setObjectName("vary");
    m_targets->setObjectName("targets");
    m_match->setObjectName("match");
    m_take->setObjectName("take");
    m_logButton->setObjectName("log");
    for (PairList* list : {m_vary, m_targets, m_match}) {
        form()->addWidget(list);
        connect(list, &PairList::edited, this, [this] {
            showName("");
            invalidate();
        });
    }
    form()->addWidget(m_logButton);

    m_values->setHeaderLabels({"", "Was", "Nearest", ""});
    m_values->setRootIsDecorated(false);
    m_values->setSelectionMode(QTreeWidget::NoSelection);
    m_values->header()->setSectionResizeMode(QHeaderView::ResizeToContents);
    m_history->setFrameShape(QFrame::NoFrame);
    m_history->setRenderHint(QPainter::Antialiasing);
    m_history->setMinimumHeight(110);
    makePlain(*m_history->chart());
    options()->addWidget(m_take);
    QVBoxLayout* result = panelLayout(m_result, 0);
    result->addWidget(m_values);
    result->addWidget(m_history, 1);
    addResults(m_result);

    offerNames([this](const std::string& name) { load(study::fitNamed(*this->workbench().setup(), name, {})); },
               [this](const std::string& name) {
                   FitSettings named = settings();
                   named.name = name;
                   return namingOf(*this->workbench().setup(), named);
               });
    connect(m_logButton, &QPushButton::clicked, this, &FitPage::chooseLog);
    connect(m_take, &QPushButton::clicked, this, [this] { this->workbench().adopt(m_shown->best, "fit"); });
    connect(&workbench, &Workbench::documentReplaced, this, [this] {
        const Setup* setup = this->workbench().setup();
        load(setup && !setup->scene.fits.empty() ? setup->scene.fits.front()
                                                 : FitSettings{.vary = {{}}, .targets = {{}}});
    });
}

void FitPage::load(const FitSettings& settings) {
    std::vector<Variation> targets;
    for (const FitTarget& target : settings.targets)
        targets.push_back({target.metric, target.text, {}, target.location});
    std::vector<Variation> matches;
    for (const std::string& match : settings.match) {
        const std::size_t mark = match.rfind('~');
        matches.push_back({match.substr(0, mark), mark == std::string::npos ? "" : match.substr(mark + 1)});
    }
    m_vary->setPairs(settings.vary);
    m_targets->setPairs(targets);
    m_match->setPairs(matches);
    seeds()->setValue(static_cast<int>(settings.seeds));
    m_log = settings.log;
    m_tries = settings.tries;
    refresh();
    showName(settings.name);
}

FitSettings FitPage::settings() const {
    FitSettings all{.vary = m_vary->pairs(), .seeds = static_cast<std::size_t>(seeds()->value()), .tries = m_tries};
    for (const Variation& pair : m_targets->pairs())
        all.targets.push_back({pair.key, pair.text, pair.location});
    for (const Variation& pair : m_match->pairs())
        all.match.push_back(pair.key + (pair.text.empty() ? "" : "~" + pair.text));
    all.log = all.match.empty() ? "" : m_log;
    return all;
}

void FitPage::start() {
    studies().startFit(settings());
}

void FitPage::chooseLog() {
    const QString file =
        QFileDialog::getOpenFileName(this, "The Log to Match", suggestedFile(workbench(), ".csv"), runFilter);
    m_log = file.isEmpty() ? m_log : file.toStdString();
    invalidate();
}

void FitPage::drawHistory(const study::Fit& fit) {
    constexpr std::size_t mostDots = 250;
    constexpr double leastMiss = 1e-5;
    const Theme& theme = currentTheme();
    QChart& chart = *m_history->chart();
    clearChart(chart);
    std::array<QList<QPointF>, 2> dots;
    QList<QPointF> nearest;
    Extent<double> up;
    for (std::size_t i = 0; i < fit.history.size(); ++i) {
        const QPointF point(static_cast<double>(i + 1), std::log10(std::max(fit.history[i].miss, leastMiss)));
        if (!std::isfinite(point.y()))
            continue;
        up.add(point.y());
        if (i % (fit.history.size() / mostDots + 1) == 0)
            dots.at(fit.history[i].passed ? 0 : 1) << point;
        if (fit.history[i].passed && (nearest.empty() || point.y() < nearest.back().y()))
            nearest << QPointF(point.x(), nearest.empty() ? point.y() : nearest.back().y()) << point;
    }
    if (up.empty())
        return;
    const Range across{0, static_cast<double>(fit.history.size()) + 1};
    if (!nearest.empty())
        nearest << QPointF(across.high, nearest.back().y());
    auto* line = new QLineSeries;
    line->replace(nearest);
    chart.addSeries(line);
    line->setPen(QPen(theme.accent, 2));
    for (std::size_t failed = 0; failed < 2; ++failed) {
        auto* scatter = new QScatterSeries;
        scatter->replace(dots.at(failed));
        chart.addSeries(scatter);
        scatter->setMarkerSize(5);
        scatter->setPen(Qt::NoPen);
        scatter->setBrush(failed == 1 ? theme.failure : theme.muted);
    }

    const Range decades{std::floor(up.low) - 0.1, std::ceil(up.high) + 0.1};
    std::vector<std::pair<double, std::string>> labels;
    for (int decade = static_cast<int>(std::floor(up.low)); decade < decades.high;
         decade += static_cast<int>(decades.width() / 8) + 1)
        labels.emplace_back(decade, roundedText(100 * std::pow(10, decade)) + " %");
    QCategoryAxis* bottom =
        labelledAxis(across, roundLabels(across, std::min(width() / 70, static_cast<int>(across.high)), ""), font());
    QCategoryAxis* left = labelledAxis(decades, labels, font());
    bottom->setTitleText("tries; red ones fail a check");
    left->setTitleText("miss");
    attachAxes(chart, bottom, left);
}

void FitPage::showResult(const study::Fit& fit) {
    m_values->clear();
    for (const Texts& row : fit.table())
        m_values->addTopLevelItem(new QTreeWidgetItem({qt(row[0]), qt(row[1]), qt(row[2]), qt(row[3])}));
    m_values->setFixedHeight(m_values->header()->sizeHint().height() + 4 +
                             std::max(m_values->sizeHintForRow(0), 0) * std::min(m_values->topLevelItemCount(), 8));
    drawHistory(fit);
}

bool FitPage::isTaken(const study::Fit& fit) const {
    Change change;
    return !attempt([&] { change = adoptionOf(*workbench().setup(), fit.best, {}); }) && change.edits.empty();
}

void FitPage::refresh() {
    const Setup* setup = workbench().setup();
    Texts names;
    if (setup) {
        std::ranges::transform(setup->scene.fits, std::back_inserter(names), &FitSettings::name);
        m_vary->offer(variableKeysOf(*setup, true));
    }
    listNames(names);
    m_targets->offer(metricNames());
    m_match->offer(workbench().outcome() ? channelNamesOf(workbench().outcome()->run) : Texts());
    const std::string log =
        m_log.empty() && setup && !setup->scene.compare.runs.empty() ? setup->scene.compare.runs.front().text : m_log;
    m_logButton->setText(log.empty() ? "Choose the Log…"
                                     : plainCaption(qt("The log is " + fileNameOf(log).substr(0, 50))));
    m_logButton->setVisible(!m_match->pairs().empty());

    const auto& [origin, fit] = studies().fit();
    const bool isRunning = studies().isRunning(Studies::Kind::Fit);
    const bool isNewTheme = std::exchange(m_wasDark, currentTheme().dark) != currentTheme().dark;
    const bool hasResult = setup && fit && !fit->history.empty();
    if ((std::exchange(m_shown, fit) != fit || isNewTheme) && hasResult)
        showResult(*fit);
    m_result->setVisible(hasResult);
    m_take->setVisible(hasResult && !isRunning);

    std::string text = isRunning
                           ? "Starting"
                           : "Searches within the bounds for values that meet every target while every check passes.";
    if (hasResult) {
        const bool taken = !isRunning && isTaken(*fit);
        text = isRunning ? fit->progressText()
                         : joined(fit->verdict(), " ") + (taken ? " These are your values now." : "");
        m_take->setText(fit->met() ? "Take These Values" : "Take the Nearest");
        m_take->setEnabled(!isRunning && !taken);
    }
    showStatus(text, 0, 0, origin);
}

} // namespace shakedown
