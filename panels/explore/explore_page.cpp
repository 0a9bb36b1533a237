#include "panels/explore/explore_page.h"

#include "core/base/text.h"
#include "panels/checks/report_list.h"
#include "panels/common/prompts.h"
#include "panels/common/widgets.h"
#include "panels/explore/coverage_picture.h"

#include <QComboBox>
#include <QMouseEvent>
#include <QPainter>
#include <QSpinBox>
#include <QSplitter>

namespace shakedown {
namespace {

/// Each finding has a row of its own, and one for each of its two buttons.
constexpr int rowsPerFinding = 3;

} // namespace

class CoverageCanvas final : public QWidget {
public:
    std::function<void(std::size_t finding)> onClick;

    void show(std::shared_ptr<const explore::Exploration> exploration, std::optional<std::size_t> chosen) {
        m_exploration = std::move(exploration);
        m_chosen = chosen;
        update();
    }
    [[nodiscard]] QSize sizeHint() const override { return {400, 300}; }

protected:
    void paintEvent(QPaintEvent* /*event*/) override {
        QPainter painter(this);
        if (m_exploration)
            CoveragePicture(*m_exploration, size()).paint(painter, m_chosen);
    }
    void mousePressEvent(QMouseEvent* event) override {
        if (const auto finding =
                m_exploration ? CoveragePicture(*m_exploration, size()).findingAt(event->position()) : std::nullopt)
            onClick(*finding);
    }

private:
    std::shared_ptr<const explore::Exploration> m_exploration;
    std::optional<std::size_t> m_chosen;
};

ExplorePage::ExplorePage(Workbench& workbench)
    : StudyPage(workbench, Studies::Kind::Exploration, "Explore"), m_budget(new QComboBox), m_map(new CoverageCanvas),
      m_list(new ReportList) {
    seeds()->hide();
    m_budget->setObjectName("budget");
    m_budget->setAccessibleName("How long to explore");
    for (const auto& [text, seconds] :
         {std::pair("For 15 seconds", 15), {"For a minute", 60}, {"For 5 minutes", 300}, {"For an hour", 3600}})
        m_budget->addItem(text, seconds);
    m_budget->setCurrentIndex(1);
    options()->addWidget(m_budget);
    m_map->setObjectName("coverage");
    m_map->setMinimumHeight(120);
    m_list->setObjectName("discoveries");
    auto* results = new QSplitter(Qt::Vertical);
    results->addWidget(m_map);
    results->addWidget(m_list);
    results->setSizes({1000, 1000});
    addResults(results);

    m_map->onClick = [this](std::size_t finding) {
        m_list->setCurrentRow(static_cast<int>(finding) * rowsPerFinding);
        visit(m_list->currentRow());
    };
    for (const auto signal : {&QListWidget::itemClicked, &QListWidget::itemActivated})
        connect(m_list, signal, this, [this] { visit(m_list->currentRow()); });
}

void ExplorePage::start() {
    studies().startExploration(m_budget->currentData().toDouble());
}

void ExplorePage::refresh() {
    const auto& [origin, result] = studies().exploration();
    m_shown = result;
    std::string status = "Plays the game by itself, with the rules and your checks watching.";
    if (result && studies().isRunning(Studies::Kind::Exploration))
        status = result->activity + "… " + (result->played > 0 ? result->effortText() : "");
    else if (result)
        status = result->verdict() + " " + result->effortText();
    showStatus(status, result ? static_cast<std::size_t>(1000 * result->progress) : 0, 1000, origin);

    std::vector<ReportList::Row> rows;
    for (std::size_t i = 0; result && i < result->found.size(); ++i) {
        const explore::Discovery& it = result->found[i];
        const std::string alike =
            it.alike.empty() ? "" : "\nThe same was seen at " + counted(it.alike.size(), "other place") + ".";
        rows.push_back(
            {it.finding.fails() ? Glyph::Fail : Glyph::Warn, qt(std::to_string(i + 1) + ". " + it.finding.message),
             qt("To see it: " + it.steps),
             qt(it.finding.why + (it.finding.remedy.empty() ? "" : "\nTo fix it: " + it.finding.remedy) + alike)});
        for (const char* title : {"Repair…", "Keep as Test…"})
            rows.push_back({.glyph = Glyph::Run, .title = title, .isButton = true});
    }
    if (result && !result->controls.empty())
        rows.push_back({Glyph::Rows, qt("The controls are " + result->controls)});
    for (const Diagnostic& notice : result ? result->notices : std::vector<Diagnostic>())
        rows.push_back({Glyph::Rows, qt(notice.message), "", qt(notice.advice)});
    m_list->setRows(std::move(rows));
    m_map->show(result, m_list->currentRow() < 0 ? std::nullopt
                                                 : std::optional<std::size_t>(m_list->currentRow() / rowsPerFinding));
}

void ExplorePage::visit(int row) {
    const auto number = static_cast<std::size_t>(row / rowsPerFinding);
    if (row < 0 || !m_shown || number >= m_shown->found.size())
        return;
    const explore::Discovery discovery = m_shown->found[number];
    m_map->show(m_shown, number);
    if (row % rowsPerFinding == 0)
        workbench().showPlay(discovery.play, discovery.finding);
    else if (row % rowsPerFinding == 1)
        studies().startRepair(explore::kindOf(discovery.finding), {discovery.play});
    else
        keepAsTest(discovery);
}

void ExplorePage::keepAsTest(const explore::Discovery& discovery) {
    const std::shared_ptr<const Setup> setup = studies().exploration().origin.setup;
    std::string suggestion;
    std::ignore = attempt(
        [&] { suggestion = keptSceneName(*setup, discovery, std::filesystem::path(setup->scene.file).parent_path()); });
    const std::string file = askWhereToSave(this, "Keep as Test", qt(suggestion), "Scene (*.yaml)").toStdString();
    if (!file.empty())
        workbench().write(file, [=](const WriteRules& rules, const Job&) {
            OutputFiles files(rules);
            files.add(file, keptSceneText(*setup, discovery, file));
            files.handOver();
        });
}

} // namespace shakedown
