#include "panels/reading/log_options_dialog.h"

#include "core/base/files.h"
#include "core/base/text.h"
#include "core/log/log_reader.h"
#include "panels/common/theme.h"
#include "panels/common/widgets.h"
#include "panels/reading/encoding_menu.h"

#include <QDialogButtonBox>
#include <QFontDatabase>
#include <QFormLayout>
#include <QPushButton>
#include <QScrollBar>
#include <QTextBlock>

namespace shakedown {
namespace {

QString choiceText(const std::optional<Value>& value) {
    if (const auto* names = value ? std::get_if<Texts>(&*value) : nullptr)
        return qt(joined(*names, ", "));
    return value ? qt(valueText(*value)) : QString();
}

QPlainTextEdit* readOnlyText(const char* name) {
    auto* text = new QPlainTextEdit;
    text->setObjectName(name);
    text->setReadOnly(true);
    text->setTabChangesFocus(true);
    return text;
}

} // namespace

LogOptionsDialog::LogOptionsDialog(std::string file, LogOptions chosen, QWidget* parent)
    : QDialog(parent), m_file(std::move(file)), m_chosen(std::move(chosen)), m_lines(readOnlyText("lines")),
      m_model(new FramesModel(this)), m_notices(readOnlyText("notices")), m_problem(wrappingLabel({}, "error")) {
    setWindowTitle("How " + qt(fileNameOf(m_file)) + " Is Read");
    resize(1040, 640);
    m_lines->setFont(QFontDatabase::systemFont(QFontDatabase::FixedFont));
    m_lines->setLineWrapMode(QPlainTextEdit::NoWrap);
    m_problem->setObjectName("problem");

    auto* form = new QFormLayout;
    for (const Tunable& about : logOptionChoices()) {
        QString label = qt(about.key).replace('_', ' ');
        label.front() = label.front().toUpper();
        form->addRow(plainLabel(label, "muted"), m_fields[about.key] = fieldFor(about));
    }
    auto* left = new QVBoxLayout;
    left->addLayout(form);
    left->addWidget(wrappingLabel(
        "What you choose is kept in the scene. The rest is guessed each time the file is read.", "muted"));
    left->addStretch();
    auto* right = new QVBoxLayout;
    right->addWidget(plainLabel("As it is written", "heading"));
    right->addWidget(m_lines, 4);
    right->addWidget(plainLabel("As it is read", "heading"));
    right->addWidget(m_problem);
    right->addWidget(new FramesView(m_model), 4);
    right->addWidget(plainLabel("What was guessed", "heading"));
    right->addWidget(m_notices, 2);
    auto* sides = new QHBoxLayout;
    sides->setSpacing(16);
    sides->addLayout(left);
    sides->addLayout(right, 1);
    auto* buttons = new QDialogButtonBox;
    buttons->addButton("Cancel", QDialogButtonBox::RejectRole)->setAutoDefault(false);
    QPushButton* accept = buttons->addButton("Read It This Way", QDialogButtonBox::AcceptRole);
    accept->setObjectName("accept");
    accept->setDefault(true);
    QVBoxLayout* layout = panelLayout(this, 14);
    layout->addLayout(sides, 1);
    layout->addWidget(buttons);
    connect(buttons, &QDialogButtonBox::accepted, this, &QDialog::accept);
    connect(buttons, &QDialogButtonBox::rejected, this, &QDialog::reject);
    preview();
}

QWidget* LogOptionsDialog::fieldFor(const Tunable& about) {
    QWidget* field = nullptr;
    if (about.type == Tunable::Type::Choice || about.type == Tunable::Type::Text) {
        auto* list = new QComboBox;
        connect(list, &QComboBox::activated, this,
                [this, list, &about](int index) { choose(about, index == 0 ? QString() : list->currentText()); });
        field = list;
    } else {
        auto* line = new QLineEdit(choiceText(m_chosen.value(about.key)));
        connect(line, &QLineEdit::textEdited, this, [this, &about](const QString& text) { choose(about, text); });
        field = line;
    }
    field->setObjectName(qt(about.key));
    field->setToolTip(qt(about.meaning));
    field->setFixedWidth(190);
    return field;
}

void LogOptionsDialog::choose(const Tunable& about, const QString& text) {
    const Value value = logOptionValue(about, text.toStdString());
    if (const auto objection = text.trimmed().isEmpty() ? std::nullopt : objectionTo(about, value)) {
        m_problem->setText(qt(*objection));
        return m_problem->show();
    }
    text.trimmed().isEmpty() ? m_chosen.unset(about.key) : m_chosen.set(about.key, value);
    preview();
}

void LogOptionsDialog::showChoices(const LogPreview& preview) {
    for (const Tunable& about : logOptionChoices()) {
        LogOptions others = m_chosen;
        others.unset(about.key);
        const QString found =
            choiceText((others == m_chosen ? preview : previewLog(m_file, others)).log.logOptions.value(about.key));
        if (auto* line = qobject_cast<QLineEdit*>(m_fields.at(about.key))) {
            line->setPlaceholderText(found.isEmpty() ? found : "Found: " + found);
            continue;
        }
        Texts choices = about.choices;
        if (about.key == "encoding") {
            choices = {"utf-8", "utf-16le", "utf-16be"};
            std::ranges::transform(commonCodePages(), std::back_inserter(choices), &CodePage::encoding);
        } else if (about.type == Tunable::Type::Text) {
            choices = preview.columns;
            choices.emplace_back("none");
        }
        auto* list = static_cast<QComboBox*>(m_fields.at(about.key));
        list->clear();
        list->addItem(found.isEmpty() ? "–" : "Found: " + found);
        for (const std::string& choice : choices)
            list->addItem(qt(choice));
        if (const QString fixed = choiceText(m_chosen.value(about.key)); !fixed.isEmpty() && list->findText(fixed) < 0)
            list->addItem(fixed);
        list->setCurrentIndex(std::max(list->findText(choiceText(m_chosen.value(about.key))), 0));
    }
}

/// Shows the log's first lines, numbered, with the header highlighted and the skipped lines dimmed.
void LogOptionsDialog::showLines(const LogPreview& preview) {
    const LogOptions& used = preview.log.logOptions;
    QStringList lines;
    for (const std::string& line : preview.lines)
        lines << QString("%1  ").arg(lines.size() + 1, 3) + qt(line).replace('\t', " → ");
    m_lines->setPlainText(lines.join('\n'));
    QList<QTextEdit::ExtraSelection> marks;
    for (int line = 1;
         line < std::min<double>(used.number("data_line").value_or(0), static_cast<double>(lines.size()) + 1); ++line) {
        QTextEdit::ExtraSelection& mark = marks.emplace_back(
            QTextEdit::ExtraSelection{QTextCursor(m_lines->document()->findBlockByNumber(line - 1)), {}});
        mark.cursor.movePosition(QTextCursor::EndOfBlock, QTextCursor::KeepAnchor);
        const bool isHeader = used.number("names_line") == line || used.number("units_line") == line;
        mark.format.setForeground(isHeader ? currentTheme().accent : withAlpha(currentTheme().muted, 170));
    }
    m_lines->setExtraSelections(marks);
    const int firstShown = static_cast<int>(used.number("names_line").value_or(0)) - 4;
    m_lines->verticalScrollBar()->setValue(std::max(firstShown, 0));
}

void LogOptionsDialog::preview() {
    constexpr std::size_t shownRows = 200;
    const LogPreview preview = previewLog(m_file, m_chosen);
    showChoices(preview);
    showLines(preview);
    const Axis& axis = preview.log.table.axis;
    m_model->setTable(preview.log.table, {}, decimalsFor(axis));
    m_model->setWindow({0, std::min(axis.size(), shownRows)});
    QStringList notices;
    for (const Diagnostic& notice : preview.log.notices)
        notices << qt(notice.message);
    m_notices->setPlainText(notices.join('\n'));
    m_problem->setText(preview.problem ? qt("Line " + std::to_string(std::max(preview.problem->location.line, 1)) +
                                            ": " + preview.problem->message)
                                       : QString());
    m_problem->setVisible(preview.problem.has_value());
}

} // namespace shakedown
