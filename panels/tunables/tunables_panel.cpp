#include "panels/tunables/tunables_panel.h"

#include "core/base/files.h"
#include "core/base/text.h"
#include "core/code/constants.h"
#include "panels/tunables/safe_button.h"

#include <QPushButton>
#include <QScrollBar>

namespace shakedown {
namespace {

constexpr std::size_t rowsAtATime = 120; // Each row is several widgets, and a file may have 20,000 keys.

constexpr std::size_t rowsAtATurn = 10; // A row takes about a millisecond to make.

std::string groupOf(const std::string& key) {
    const std::size_t dot = key.rfind('.');
    return dot == std::string::npos ? "" : key.substr(0, dot);
}

/// The tunable's description from the saved files, so that unsaved edits do not change what was inferred from a value.
const Tunable& steadyDescription(const Setting& setting, const Tuning& saved) {
    const Setting* before = saved.find(setting.about.key);
    return before && before->about.type == setting.about.type ? before->about : setting.about;
}

} // namespace

TunablesPanel::TunablesPanel(Workbench& workbench)
    : m_workbench(workbench), m_search(searchBox("Search")), m_changedOnly(new QToolButton),
      m_destination(wrappingLabel({}, "muted")), m_scroll(new QScrollArea) {
    m_changedOnly->setText("Changed");
    m_changedOnly->setObjectName("changedOnly");
    m_changedOnly->setCheckable(true);
    m_changedOnly->setToolTip("Show only tunables that differ from the file (●) or from the default (○)");
    m_scroll->setWidgetResizable(true);
    m_scroll->setHorizontalScrollBarPolicy(Qt::ScrollBarAlwaysOff);
    auto* top = new QHBoxLayout;
    top->setContentsMargins(8, 8, 8, 0);
    top->addWidget(m_search);
    top->addWidget(m_changedOnly);
    top->addWidget(new SafeButton(workbench, [this] {
        makeRows();
        std::vector<Tunable> listed;
        std::ranges::transform(m_rows, std::back_inserter(listed), &TunableRow::tunable);
        return listed;
    }));
    QVBoxLayout* layout = panelLayout(this, 0);
    layout->addLayout(top);
    layout->addWidget(m_destination);
    layout->addWidget(m_scroll);
    m_destination->setObjectName("destination");
    m_destination->setContentsMargins(10, 0, 8, 0);
    m_destination->hide();

    m_nextRows.setSingleShot(true);
    connect(&m_nextRows, &QTimer::timeout, this, [this] { makeRows(rowsAtATurn); });
    const auto restart = [this] {
        m_mostRows = rowsAtATime;
        rebuild();
        m_scroll->verticalScrollBar()->setValue(0);
    };
    connect(m_search, &QLineEdit::textChanged, this, restart);
    connect(m_changedOnly, &QToolButton::toggled, this, restart);
    connect(&workbench, &Workbench::documentChanged, this, &TunablesPanel::follow);
    connect(&workbench, &Workbench::documentReplaced, this, [this] {
        m_folded.clear();
        m_tunables.clear();
        m_computed.clear();
        m_guessed.clear();
        m_mostRows = rowsAtATime;
        m_search->clear();
        m_changedOnly->setChecked(false);
        rebuild();
    });
}

void TunablesPanel::focusSearch() {
    m_search->setFocus();
    m_search->selectAll();
}

void TunablesPanel::focusTunable(const std::string& key) {
    makeRows();
    const auto listed = [&] { return std::ranges::find(m_rows, qt(key), &QObject::objectName); };
    if (listed() == m_rows.end()) {
        m_changedOnly->setChecked(false);
        m_search->setText(qt(key));
    }
    if (listed() == m_rows.end())
        return;
    m_scroll->ensureWidgetVisible(*listed());
    (*listed())->setFocus(Qt::ShortcutFocusReason);
}

Tunable TunablesPanel::rowDescription(const Setting& setting, const Tuning& saved) {
    Tunable about = steadyDescription(setting, saved);
    const Tunable* slider = &setting.about;
    if (about.inferred && std::ranges::count(m_workbench.setup()->scene.sliders, about.key, &Assignment::key) == 0) {
        Tunable& first = m_guessed.try_emplace(about.key, setting.about).first->second;
        const auto* value = std::get_if<double>(&about.defaultValue);
        if (first.meaning != about.meaning || (value && !first.slider.contains(*value)))
            first = about;
        slider = &first;
    }
    about.slider = slider->slider;
    about.step = slider->step;
    return about;
}

void TunablesPanel::showDestination() {
    const Setup& setup = *m_workbench.setup();
    m_destination->setVisible(!setup.preset.empty());
    m_destination->setText(
        qt("Rows marked Preset belong to the preset " + setup.preset + ". Edits to the others go to " +
           (setup.scene.tuning.size() == 1 ? relativeFrom(setup.scene.file, setup.scene.tuning.front().text)
                                           : "their own files") +
           "."));
}

void TunablesPanel::follow() {
    if (!m_workbench.document())
        return;
    const Tuning& saved = m_workbench.document()->savedTuning();
    const auto describe = [&](const Setting& setting) { return rowDescription(setting, saved); };
    showDestination();
    // A key that is not in the saved files has no saved description, so its row stays as it was made.
    const auto unchanged = [&](const Tunable& made, const Setting& setting) {
        return made.key == setting.about.key && made.type == setting.about.type &&
               (!saved.find(made.key) || made == describe(setting));
    };
    const std::vector<Setting>& settings = m_workbench.setup()->tuning.settings();
    const Texts& unused = m_workbench.setup()->unusedTunables;
    const std::vector<ComputedConstant>& computed = m_workbench.setup()->tuning.computed();
    const bool sameComputed = std::exchange(m_computed, computed) == computed;
    const Texts& starred = m_workbench.setup()->scene.starred;
    const bool sameStars = std::exchange(m_starred, starred) == starred;
    if (std::exchange(m_unused, unused) == unused && sameComputed && sameStars &&
        std::ranges::equal(m_tunables, settings, unchanged)) {
        for (TunableRow* row : m_rows)
            showValue(*row);
        return;
    }
    const bool isNewDocument = m_tunables.empty();
    m_tunables.clear();
    std::ranges::transform(settings, std::back_inserter(m_tunables), describe);
    rebuild(isNewDocument ? 0 : SIZE_MAX);
}

bool TunablesPanel::matches(const Setting& setting) const {
    const Tunable& about = steadyDescription(setting, m_workbench.document()->savedTuning());
    const Setting* saved = m_workbench.document()->savedTuning().find(about.key);
    const bool changed =
        !sameValue(setting.value, about.defaultValue) || (saved && !sameValue(setting.value, saved->value));
    if (std::ranges::count(m_unused, about.key) > 0 && m_search->text().isEmpty() && !m_changedOnly->isChecked())
        return false;
    const QString text = qt(about.key + " " + about.meaning + " " +
                            (isSourceCode(setting.location.file) ? fileNameOf(setting.location.file) : ""));
    return about.type != Tunable::Type::EmptyGroup && (changed || !m_changedOnly->isChecked()) &&
           std::ranges::all_of(m_search->text().split(' ', Qt::SkipEmptyParts),
                               [&](const QString& word) { return text.contains(word, Qt::CaseInsensitive); });
}

QWidget* TunablesPanel::groupHeader(const std::string& group, bool open) {
    QToolButton* header = glyphButton(open ? Glyph::Open : Glyph::Closed, plainTip(qt(group)));
    header->setObjectName("group " + qt(group));
    header->setText(plainCaption(qt(group)));
    header->setProperty("role", "group");
    header->setToolButtonStyle(Qt::ToolButtonTextBesideIcon);
    header->setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Fixed);
    connect(header, &QToolButton::clicked, this, [this, group] {
        if (m_folded.erase(group) == 0)
            m_folded.insert(group);
        rebuild();
    });
    return header;
}

void TunablesPanel::addComputed(QVBoxLayout* column) {
    const std::string group = "Computed, so not editable";
    std::vector<ComputedConstant> shown = m_changedOnly->isChecked() ? std::vector<ComputedConstant>() : m_computed;
    std::erase_if(shown, [this](const ComputedConstant& constant) {
        return !qt(constant.key).contains(m_search->text().trimmed(), Qt::CaseInsensitive);
    });
    if (!shown.empty())
        column->addWidget(groupHeader(group, !m_folded.contains(group)));
    shown.resize(m_folded.contains(group) ? 0 : std::min(shown.size(), m_mostRows));
    for (const ComputedConstant& constant : shown) {
        const QString text = qt(constant.key + " = " + onOneLine(constant.expression));
        auto* label = new ElidedLabel(text, "muted");
        label->setObjectName(qt(constant.key));
        label->setContentsMargins(18, 3, 4, 3);
        label->setToolTip(
            plainTip(text + qt("\n" + constant.location.file + ":" + std::to_string(constant.location.line))));
        column->addWidget(label);
    }
}

/// The heading over a tunable. A page's keys are not grouped by their authors, so they are grouped by what they affect.
std::string TunablesPanel::sectionOf(const std::string& key) const {
    const Setup& setup = *m_workbench.setup();
    if (std::ranges::count(m_starred, key) > 0)
        return "Starred";
    if (const Setting& setting = setup.tuning.at(key); setup.traits().hasOwnWindow)
        return setting.relevance > 0 ? "Likely to affect motion" : "Others";
    return setup.tuning.at(key).isInline ? "Other numbers in the code" : groupOf(key);
}

/// The tunables in display order: the starred, then a game's own constants, and then those of its map's audits.
std::vector<Tunable> TunablesPanel::inListedOrder() const {
    std::vector<Tunable> listed = m_tunables;
    const Setup* setup = m_workbench.setup();
    if (!setup)
        return listed;
    const bool isPage = setup->traits().hasOwnWindow;
    const Tuning audits(setup->traits().isUserCode && !isPage ? setup->source->tunables(*setup)
                                                              : std::vector<Tunable>());
    std::ranges::stable_sort(listed, {}, [&](const Tunable& tunable) {
        const Setting& setting = setup->tuning.at(tunable.key);
        return std::tuple(std::ranges::count(m_starred, tunable.key) == 0, !isPage && setting.isInline,
                          audits.find(tunable.key) != nullptr, isPage || setting.isInline ? -setting.relevance : 0);
    });
    return listed;
}

void TunablesPanel::addRows(QVBoxLayout* column) {
    m_rows.clear();
    m_unmade.clear();
    std::size_t leftOut = 0;
    std::string group;
    for (const Tunable& tunable : inListedOrder()) {
        if (!matches(m_workbench.setup()->tuning.at(tunable.key)))
            continue;
        if (m_unmade.size() == m_mostRows) {
            ++leftOut;
            continue;
        }
        const std::string section = sectionOf(tunable.key);
        const bool open = !m_folded.contains(section) || !m_search->text().isEmpty();
        if (std::exchange(group, section) != section) {
            column->addSpacing(group.empty() ? 14 : 2);
            if (!group.empty())
                column->addWidget(groupHeader(group, open));
        }
        const std::size_t repeated = tunable.key.starts_with(group + ".") ? group.size() + 1 : 0;
        if (open)
            m_unmade.push_back(
                {tunable, qt(tunable.key.substr(repeated)), column->count() + static_cast<int>(m_unmade.size())});
    }
    if (leftOut > 0) {
        auto* more = new QPushButton(QString("Show more (%1 left)").arg(leftOut));
        connect(more, &QPushButton::clicked, this, [this] {
            m_mostRows += rowsAtATime;
            rebuild();
        });
        column->addWidget(more);
    }
}

void TunablesPanel::makeRows(std::size_t most) {
    for (; most > 0 && !m_unmade.empty(); --most, m_unmade.pop_front()) {
        const auto& [tunable, caption, index] = m_unmade.front();
        m_column->insertWidget(index, m_rows.emplace_back(new TunableRow(m_workbench, tunable, caption)));
        showValue(*m_rows.back());
    }
    if (!m_unmade.empty())
        m_nextRows.start(1);
}

void TunablesPanel::rebuild(std::size_t rowsAtOnce) {
    auto* list = new QWidget;
    QVBoxLayout* column = panelLayout(list, 2);
    column->setSpacing(0);
    addRows(column);
    addComputed(column);
    list->setEnabled(!m_workbench.setup() || !m_workbench.setup()->isTuningFixed());
    if (column->count() == 0 && m_unmade.empty())
        column->addWidget(plainLabel(m_tunables.empty()
                                         ? "   None yet. A game declares its own,\n   or use File ▸ Use My Tuning File."
                                         : "   No tunable matches.",
                                     "muted"));
    column->addStretch();
    m_column = column;
    makeRows(rowsAtOnce);

    const int scrolled = m_scroll->verticalScrollBar()->value();
    if (QWidget* old = m_scroll->takeWidget()) { // Deleted later, as one of its buttons may be the caller.
        for (QLineEdit* field : old->findChildren<QLineEdit*>())
            field->blockSignals(true);
        old->deleteLater();
    }
    m_scroll->setWidget(list);
    m_scroll->verticalScrollBar()->setValue(scrolled);
}

void TunablesPanel::showValue(TunableRow& row) {
    const Setting& setting = m_workbench.setup()->tuning.at(row.tunable().key);
    const Setting* saved = m_workbench.document()->savedTuning().find(setting.about.key);
    row.display(setting, saved ? saved->value : setting.value);
}

} // namespace shakedown
