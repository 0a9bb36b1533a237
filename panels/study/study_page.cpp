#include "panels/study/study_page.h"

#include "core/base/limits.h"
#include "panels/common/prompts.h"
#include "panels/common/widgets.h"

#include <QComboBox>
#include <QInputDialog>
#include <QProgressBar>
#include <QPushButton>
#include <QScrollArea>
#include <QSpinBox>
#include <QVBoxLayout>

namespace shakedown {

StudyPage::StudyPage(Workbench& workbench, Studies::Kind kind, QString verb)
    : m_workbench(workbench), m_kind(kind), m_verb(std::move(verb)), m_column(panelLayout(this, 8)),
      m_form(new QVBoxLayout), m_options(new QHBoxLayout), m_seeds(new QSpinBox), m_start(new QPushButton(m_verb)),
      m_bar(new QProgressBar), m_status(wrappingLabel({}, "muted")) {
    m_seeds->setObjectName("seeds");
    m_seeds->setRange(1, limits::seeds);
    m_seeds->setSuffix(" seeds");
    m_seeds->setSpecialValueText("1 seed");
    m_seeds->setButtonSymbols(QAbstractSpinBox::NoButtons);
    m_seeds->setToolTip("Each set of values runs on this many seeds, counting up from the scene's seed");
    m_start->setObjectName("start");
    m_start->setMinimumWidth(84);
    setRole(m_start, "primary");
    m_bar->setTextVisible(false);
    m_bar->hide();
    m_status->setObjectName("studyStatus");
    m_status->setTextInteractionFlags(Qt::TextSelectableByMouse);

    auto* row = new QHBoxLayout;
    row->addWidget(m_seeds);
    row->addLayout(m_options);
    row->addWidget(m_bar, 100);
    row->addStretch(1);
    row->addWidget(m_start);
    m_form->setSpacing(3);
    m_column->addLayout(m_form);
    m_column->addLayout(row);
    m_column->addWidget(m_status);

    connect(m_start, &QPushButton::clicked, this, [this] {
        emit m_workbench.draftsWanted();
        studies().isRunning(m_kind) ? studies().cancel() : start();
    });
    connect(&studies(), &Studies::changed, this, &LazyPanel::invalidate);
    connect(&workbench, &Workbench::outcomeChanged, this, &LazyPanel::invalidate);
}

void StudyPage::offerNames(const std::function<void(const std::string&)>& load,
                           const std::function<Change(const std::string&)>& name) {
    m_names = narrowBox("names");
    auto* keep = new QPushButton("Name…");
    keep->setObjectName("name");
    keep->setToolTip("Keep these settings in the scene under a name, which commands and checks can use");
    auto* row = new QHBoxLayout;
    row->addWidget(m_names, 1);
    row->addWidget(keep);
    m_form->insertLayout(0, row);
    connect(m_names, &QComboBox::activated, this, [this, load](int index) {
        if (index > 0)
            load(m_names->itemText(index).toStdString());
    });
    connect(keep, &QPushButton::clicked, this, [this, name] {
        const std::string typed =
            QInputDialog::getText(this, "Shakedown", "Name for these settings:").trimmed().toStdString();
        if (const int known = m_names->findText(qt(typed));
            known > 0 && known != m_names->currentIndex() &&
            ask(this, "Replace the settings that have this name?", qt(typed),
                {{"Cancel", QMessageBox::RejectRole}, {"Replace"}}) == 0)
            return;
        if (typed.empty() || !m_workbench.setup() || !m_workbench.change(name(typed)))
            return;
        refresh();
        showName(typed);
    });
}

void StudyPage::addResults(QWidget* results) {
    results->setSizePolicy(QSizePolicy::Preferred, QSizePolicy::Ignored);
    results->setMinimumHeight(260);
    m_column->addWidget(results, 100);
    m_column->addStretch(1);
}

void StudyPage::listNames(const Texts& names) {
    Texts choices{names.empty() ? "No named settings yet" : "Custom, or choose named settings"};
    choices.insert(choices.end(), names.begin(), names.end());
    offerChoices(*m_names, choices);
}

void StudyPage::showName(const std::string& name) {
    m_names->setCurrentIndex(std::max(m_names->findText(qt(name)), 0));
}

void StudyPage::showStatus(const std::string& text, std::size_t done, std::size_t total,
                           const Studies::Origin& origin) {
    const bool isRunning = studies().isRunning(m_kind);
    std::string problem = studies().problem(m_kind);
    const auto barred = m_workbench.setup() ? attempt([&] { study::requireStudiable(*m_workbench.setup()); })
                                            : Diagnostic{{}, "open a scene first"};
    m_start->setText(isRunning ? "Cancel" : m_verb);
    m_start->setEnabled(isRunning || !barred);
    m_bar->setVisible(isRunning);
    m_bar->setRange(0, static_cast<int>(total));
    m_bar->setValue(static_cast<int>(done));

    QString said = qt(barred ? barred->message : (problem.empty() ? text : problem));
    if (barred || !problem.empty())
        said = said.left(1).toUpper() + said.mid(1) + ".";
    else if (studies().isStale(origin))
        said = "The scene has changed since these results. " + said;
    m_status->setText(said);
    if (const char* role = problem.empty() ? "muted" : "error"; m_status->property("role") != role)
        setRole(m_status, role);
}

Texts StudyPage::metricNames() const {
    Texts names;
    if (m_workbench.outcome())
        std::ranges::transform(m_workbench.outcome()->run.metrics, std::back_inserter(names), &Metric::name);
    std::ranges::stable_partition(names, [&](const std::string& name) {
        return std::ranges::count(m_workbench.outcome()->setup->scene.definitions, name, &Definition::name) > 0;
    });
    return names;
}

QWidget* scrolling(StudyPage* page) {
    auto* scroll = new QScrollArea;
    scroll->setWidgetResizable(true);
    scroll->setWidget(page);
    return scroll;
}

void offerChoices(QComboBox& box, const Texts& choices) {
    bool isListed = box.count() == std::ssize(choices);
    for (int i = 0; isListed && i < box.count(); ++i)
        isListed = box.itemText(i) == qt(choices[i]);
    if (isListed)
        return;
    const QString chosen = box.currentText();
    box.clear();
    for (const std::string& choice : choices)
        box.addItem(qt(choice));
    box.setCurrentIndex(std::max(box.findText(chosen), 0));
}

QComboBox* narrowBox(const char* name) {
    auto* box = new QComboBox;
    box->setObjectName(name);
    box->setSizeAdjustPolicy(QComboBox::AdjustToMinimumContentsLengthWithIcon);
    box->setMaxVisibleItems(24);
    return box;
}

} // namespace shakedown
