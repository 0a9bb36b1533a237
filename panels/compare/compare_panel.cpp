#include "panels/compare/compare_panel.h"

#include "core/base/text.h"
#include "panels/common/column_fitting.h"
#include "panels/common/pictures.h"
#include "panels/common/theme.h"
#include "panels/common/widgets.h"
#include "panels/compare/pair_dialog.h"
#include "runner/evaluate/automatic_findings.h"
#include "workbench/changes.h"

#include <QFileDialog>
#include <QHeaderView>
#include <QScrollBar>

#include <set>

namespace shakedown {
namespace {

enum CompareRole { TimeRole = Qt::UserRole, ChannelRole, RunRole };

/// Choices for aligning runs: `time`, `start`, channels that are named like a distance, and the names of events.
QStringList alignmentsIn(const Run& run) {
    QStringList names{"time", "start"};
    for (const std::string& name : channelNamesOf(run))
        if (const std::string plain = lowered(name);
            plain.find("dist") != std::string::npos || plain.find("odo") != std::string::npos || plain == "s")
            names << qt(name);
    for (const Records& records : run.records)
        for (const std::vector<Value>& cells : records.rows)
            if (const auto* event = records.timed() && cells.size() > 1 ? std::get_if<std::string>(&cells[1]) : nullptr)
                names << qt(*event);
    names.removeDuplicates();
    return names;
}

QTreeWidgetItem* addSpanning(QTreeWidgetItem* parent, const std::string& text) {
    auto* item = new QTreeWidgetItem(parent, {qt(text)});
    item->setFirstColumnSpanned(true);
    item->setToolTip(0, plainTip(qt(text)));
    return item;
}

} // namespace

ComparePanel::ComparePanel(Workbench& workbench)
    : m_workbench(workbench), m_align(new QComboBox), m_tolerance(new QLineEdit), m_remove(new QPushButton("Remove")),
      m_pair(new QPushButton("Pair…")), m_tree(new QTreeWidget) {
    auto* add = new QPushButton(iconOf(Glyph::Add), "Run…");
    QToolButton* pin = glyphButton(Glyph::Pin, "Add this run to the comparison");
    m_pair->setObjectName("pair");
    m_pair->setToolTip("Compare a channel with one that has another name in the other runs");
    connect(m_pair, &QPushButton::clicked, this, [this] { askForPair(this, m_workbench); });
    add->setObjectName("addRun");
    add->setToolTip("Compare with logs, recordings or scenes");
    m_remove->setObjectName("removeRun");
    m_align->setObjectName("align");
    m_align->setEditable(true);
    m_align->setMinimumWidth(84);
    m_align->setCompleter(nullptr);
    m_align->setInsertPolicy(QComboBox::NoInsert);
    m_align->setSizeAdjustPolicy(QComboBox::AdjustToMinimumContentsLengthWithIcon);
    m_align->setToolTip(
        "Align the runs by time, start, an event, a condition such as speed > 10, or a channel such as distance");
    m_tolerance->setObjectName("tolerance");
    m_tolerance->setPlaceholderText("0");
    m_tolerance->setToolTip(
        "Largest difference to ignore: in each channel's unit, or as a share of its range, such as 0.5%");
    m_tolerance->setFixedWidth(52);
    m_tree->setUniformRowHeights(true);
    m_tree->setIndentation(14);
    m_tree->setExpandsOnDoubleClick(false);
    fitColumns(*m_tree, 0);
    auto* top = new QHBoxLayout;
    for (QWidget* widget : std::initializer_list<QWidget*>{add, pin, m_remove, m_pair, plainLabel("Align", "muted"),
                                                           m_align, plainLabel("Within", "muted"), m_tolerance})
        top->addWidget(widget, widget == m_align ? 1 : 0);
    QVBoxLayout* layout = panelLayout(this, 6);
    layout->addLayout(top);
    layout->addWidget(m_tree);

    const auto keep = [this](const char* key, const QString& text) {
        if (m_workbench.setup())
            m_workbench.change(settingChange(*m_workbench.setup(), key, text.trimmed().toStdString()));
        invalidate();
    };
    connect(add, &QPushButton::clicked, this, &ComparePanel::browse);
    connect(pin, &QToolButton::clicked, this, [this] { m_workbench.hasFrames() ? m_workbench.runs().pin() : void(); });
    connect(m_remove, &QPushButton::clicked, this, &ComparePanel::removeChosen);
    connect(m_align, &QComboBox::textActivated, this, [=](const QString& text) { keep("align", text); });
    for (const auto& [key, field] : {std::pair("align", m_align->lineEdit()), std::pair("tolerance", m_tolerance)})
        connect(field, &QLineEdit::editingFinished, this, [=, key = key, field = field] {
            if (field->isModified()) {
                field->setModified(false);
                keep(key, field->text());
            }
        });
    connect(m_tree, &QTreeWidget::itemClicked, this, [this](QTreeWidgetItem* item) {
        if (item->data(0, TimeRole).isValid())
            m_workbench.focusOn({.time = item->data(0, TimeRole).toDouble()});
    });
    connect(m_tree, &QTreeWidget::itemActivated, this, [this](QTreeWidgetItem* item) {
        if (item->data(0, ChannelRole).isValid())
            emit m_workbench.selection().plotWanted(
                {differenceName(item->data(0, ChannelRole).toString().toStdString())});
    });
    connect(m_tree, &QTreeWidget::itemCollapsed, this, [this](QTreeWidgetItem* item) { m_folded << item->text(0); });
    connect(m_tree, &QTreeWidget::itemExpanded, this,
            [this](QTreeWidgetItem* item) { m_folded.removeAll(item->text(0)); });
    connect(&workbench, &Workbench::outcomeChanged, this, &LazyPanel::invalidate);
}

void ComparePanel::browse() {
    Texts files;
    for (const QString& file : QFileDialog::getOpenFileNames(
             this, "Compare With", QFileInfo(suggestedFile(m_workbench, "")).path(), runFilter))
        files.push_back(file.toStdString());
    if (!files.empty())
        m_workbench.change(comparedChange(*m_workbench.setup(), files, {}));
}

/// Removes the compared run that the selected row belongs to, or else the last compared run.
void ComparePanel::removeChosen() {
    const QTreeWidgetItem* item = m_tree->currentItem();
    const QVariant number = item ? (item->parent() ? item->parent() : item)->data(0, RunRole) : QVariant();
    const std::vector<Reference>& references = m_workbench.outcome()->references;
    const OtherRun run = references.at(number.isValid() ? number.toULongLong() : references.size() - 1);
    if (run.isPinned())
        m_workbench.runs().unpin(run.name);
    else
        m_workbench.change(comparedChange(*m_workbench.setup(), {}, run.file));
}

QTreeWidgetItem* ComparePanel::addGroup(const QString& title) {
    QTreeWidgetItem* group = addSpanning(m_tree->invisibleRootItem(), title.toStdString());
    QFont strong = font();
    strong.setWeight(QFont::DemiBold);
    group->setFont(0, strong);
    group->setExpanded(!m_folded.contains(title));
    return group;
}

void ComparePanel::addRun(const Reference& reference, std::size_t number) {
    const Comparison& comparison = reference.comparison;
    QTreeWidgetItem* group =
        addGroup(qt(reference.name + (reference.problem ? "" : ", aligned " + reference.alignment)));
    group->setData(0, RunRole, qulonglong{number});
    group->setIcon(0, iconOf(reference.problem ? Glyph::Fail : (comparison.same() ? Glyph::Pass : Glyph::Warn)));
    group->setForeground(0, currentTheme().ofRun(number));
    if (reference.problem) {
        addSpanning(group, reference.problem->text());
        return;
    }
    for (const auto& [lead, divergence] :
         {std::pair("First: ", comparison.first()), std::pair("Worst: ", comparison.worst())}) {
        if (!divergence)
            continue;
        QTreeWidgetItem* item = addSpanning(group, lead + divergenceText(*divergence));
        item->setData(0, TimeRole, divergence->time);
        item->setData(0, ChannelRole, qt(divergence->channel));
    }
    const Texts phrases = differencesOf(reference);
    for (std::size_t i = comparison.first() ? 1 : 0; i < phrases.size(); ++i)
        addSpanning(group, (i == 0 ? "" : "Also, ") + phrases[i]);
    if (comparison.same())
        addSpanning(group, "The same in " + counted(comparison.channels.size(), "channel"));
}

void ComparePanel::addSideBySide(const QString& title, const std::vector<SideBySide>& rows) {
    QTreeWidgetItem* group = rows.empty() ? nullptr : addGroup(title);
    for (const SideBySide& row : rows) {
        QStringList cells{qt(row.name)};
        std::ranges::transform(row.texts(), std::back_inserter(cells), qt);
        (new QTreeWidgetItem(group, cells))->setToolTip(0, plainTip(cells.join('\n')));
    }
}

void ComparePanel::addChannels(const Outcome& outcome) {
    QTreeWidgetItem* group = nullptr;
    std::map<std::string, QTreeWidgetItem*> items;
    for (std::size_t run = 0; run < outcome.references.size(); ++run) {
        for (const ChannelDifference& channel : outcome.references[run].comparison.channels) {
            if (!channel.first)
                continue;
            group = group ? group : addGroup("Largest differences; double-click to plot one");
            QTreeWidgetItem*& item = items[channel.name];
            if (!item) {
                item = new QTreeWidgetItem(group, {qt(channel.name)});
                item->setData(0, TimeRole, channel.worst->time);
                item->setData(0, ChannelRole, qt(channel.name));
            }
            item->setText(static_cast<int>(run) + 2, qt(channel.worst->sizeText()));
        }
    }
}

void ComparePanel::showSettings(const Outcome& outcome) {
    const Scene& scene = m_workbench.setup()->scene;
    if (!m_align->lineEdit()->isModified()) {
        m_align->clear();
        m_align->addItems(alignmentsIn(outcome.run));
        m_align->setEditText(scene.compare.align ? qt(scene.compare.align->text) : "time");
    }
    const auto written = m_workbench.document()->sceneFile().valueAt({"tolerance"});
    // The field is disabled if the scene sets a tolerance for each channel.
    m_tolerance->setEnabled(written || scene.compare.tolerances.empty());
    if (!m_tolerance->isModified())
        m_tolerance->setText(written ? qt(valueText(*written)) : QString());
}

void ComparePanel::refresh() {
    const int scrolled = m_tree->verticalScrollBar()->value();
    m_tree->clear();
    const Outcome* outcome = m_workbench.outcome();
    const bool compares = outcome && !outcome->references.empty();
    m_remove->setEnabled(compares);
    m_pair->setVisible(compares && !std::ranges::all_of(outcome->references, &OtherRun::isPinned));
    m_tree->setHeaderHidden(!compares);
    if (outcome)
        showSettings(*outcome);
    if (!compares) {
        addSpanning(m_tree->invisibleRootItem(),
                    "Add a log, a recording or a scene, or pin this run and change something.")
            ->setDisabled(true);
        return;
    }
    QStringList titles{"", "This run"};
    for (const Reference& reference : outcome->references)
        titles << qt(reference.name);
    m_tree->setColumnCount(static_cast<int>(titles.size()));
    m_tree->setHeaderLabels(titles);
    for (std::size_t number = 0; number < outcome->references.size(); ++number)
        addRun(outcome->references[number], number);
    addSideBySide("Tunables that differ", differingTunables(*outcome->setup, outcome->references));
    addSideBySide("Metrics that differ", differingMetrics(outcome->run, outcome->references));
    addChannels(*outcome);
    m_tree->doItemsLayout();
    m_tree->verticalScrollBar()->setValue(scrolled);
}

} // namespace shakedown
