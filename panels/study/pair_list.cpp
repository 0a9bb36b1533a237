#include "panels/study/pair_list.h"

#include "core/base/text.h"
#include "panels/common/widgets.h"
#include "runner/study/factor.h"

#include <QComboBox>
#include <QCompleter>
#include <QLineEdit>
#include <QToolButton>
#include <QVBoxLayout>

namespace shakedown {
namespace {

QString typedTextOf(const Variation& pair) {
    return qt(pair.listed.empty() ? pair.text : joined(pair.listed, ", "));
}

} // namespace

PairList::PairList(const QString& adding, ValueFields::Form form,
                   std::function<std::string(const std::string&)> suggest)
    : m_form(form), m_suggest(std::move(suggest)), m_column(new QVBoxLayout(this)) {
    m_column->setContentsMargins({});
    m_column->setSpacing(3);
    QToolButton* add = glyphButton(Glyph::Add, adding);
    add->setObjectName("add");
    add->setText(adding);
    add->setToolButtonStyle(Qt::ToolButtonTextBesideIcon);
    m_column->addWidget(add, 0, Qt::AlignLeft);
    connect(add, &QToolButton::clicked, this, [this] { addLine({}).name->setFocus(); });
}

PairList::Line& PairList::addLine(const Variation& pair) {
    auto* widget = new QWidget;
    auto* name = new QComboBox;
    auto* values = new ValueFields(m_form);
    QToolButton* remove = glyphButton(Glyph::Close, "Remove");
    name->setObjectName("key");
    name->setEditable(true);
    name->setInsertPolicy(QComboBox::NoInsert);
    name->setSizeAdjustPolicy(QComboBox::AdjustToMinimumContentsLengthWithIcon);
    name->setMaxVisibleItems(24);
    name->addItems(m_names);
    name->setCurrentIndex(name->findText(qt(pair.key)));
    name->setEditText(qt(pair.key));
    name->lineEdit()->setPlaceholderText("Type to search");
    name->completer()->setFilterMode(Qt::MatchContains);
    name->completer()->setCompletionMode(QCompleter::PopupCompletion);
    const QString given = typedTextOf(pair);
    values->setText(given.isEmpty() && m_form <= ValueFields::Form::Bounds && m_names.contains(qt(pair.key))
                        ? qt(m_suggest(pair.key))
                        : given);
    auto* grid = new QGridLayout(widget);
    grid->setContentsMargins(0, 0, 0, 4);
    grid->setVerticalSpacing(3);
    grid->addWidget(name, 0, 0);
    grid->addWidget(remove, 0, 1);
    grid->addWidget(values, 1, 0);
    m_column->addWidget(widget);
    connect(name, &QComboBox::currentTextChanged, values, [this, values](const QString& chosen) {
        if (m_names.contains(chosen))
            values->setText(qt(m_suggest(chosen.toStdString())));
        emit edited();
    });
    connect(values, &ValueFields::edited, this, &PairList::edited);
    connect(remove, &QToolButton::clicked, this, [this, widget] {
        std::erase_if(m_lines, [&](const Line& line) { return line.widget == widget; });
        widget->deleteLater();
        emit edited();
    });
    return m_lines.emplace_back(Line{widget, name, values, pair, values->text()});
}

void PairList::offer(const Texts& names) {
    QStringList offered;
    std::ranges::transform(names, std::back_inserter(offered), qt);
    if (std::exchange(m_names, offered) == offered)
        return;
    for (const Line& line : m_lines) {
        const QSignalBlocker quiet(line.name);
        const QString typed = line.name->currentText();
        line.name->clear();
        line.name->addItems(m_names);
        line.name->setCurrentIndex(line.name->findText(typed));
        line.name->setEditText(typed);
    }
}

std::vector<Variation> PairList::pairs() const {
    std::vector<Variation> all;
    for (const Line& line : m_lines) {
        const std::string key = line.name->currentText().trimmed().toStdString();
        // Keep an unedited row as it was given: items of a scene's list may contain commas, but typed items cannot.
        if (key == line.given.key && !key.empty() && line.values->text() == line.shown)
            all.push_back(line.given);
        else if (!key.empty())
            all.push_back({key, line.values->text().toStdString()});
    }
    return all;
}

void PairList::setPairs(const std::vector<Variation>& pairs) {
    for (const Line& line : std::exchange(m_lines, {}))
        delete line.widget;
    for (const Variation& pair : pairs)
        addLine(pair);
}

Texts variableKeysOf(const Setup& setup, bool rangesOnly) {
    Texts keys = rangesOnly || setup.scene.presets.empty() ? Texts() : Texts{study::presetKey};
    std::ranges::transform(study::everyTunableOf(setup, !rangesOnly), std::back_inserter(keys), &Variation::key);
    return keys;
}

std::string wholeRangeOf(const Setup& setup, const std::string& key, int count) {
    std::vector<study::Factor> found;
    if (attempt([&] { found = study::factorsOf(setup, {{key}}); }))
        return "";
    if (const auto& range = found.front().range)
        return exactText(range->low) + ":" + exactText(range->high) + (count > 0 ? ":" + std::to_string(count) : "");
    Texts levels;
    std::ranges::transform(found.front().levels, std::back_inserter(levels), valueText);
    return joined(levels, ", ");
}

} // namespace shakedown
