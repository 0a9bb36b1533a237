#include "panels/tunables/tunable_row.h"

#include "core/base/files.h"
#include "core/base/text.h"
#include "core/code/constants.h"
#include "panels/common/theme.h"
#include "panels/tunables/list_editor.h"
#include "panels/tunables/safe_button.h"
#include "panels/tunables/slider_range_dialog.h"
#include "panels/tunables/value_slider.h"
#include "workbench/changes.h"

#include <QCheckBox>
#include <QComboBox>
#include <QContextMenuEvent>
#include <QMenu>
#include <QPainter>

namespace shakedown {
namespace {

/// A label with the file, the line and the code of a page's constant or an inline literal. Null for any other tunable.
QLabel* codeLineOf(const Setup& setup, const std::string& key) {
    const Setting* setting = setup.fileTuning->find(key);
    if (!setting || !isSourceCode(setting->location.file) || !(setting->isInline || setup.traits().hasOwnWindow))
        return nullptr;
    const SourceLocation& location = setting->location;
    const QString line = qt(setup.tuningTexts->at(location.file)).section('\n', location.line - 1, location.line - 1);
    const QString text = qt(fileNameOf(location.file) + ":" + std::to_string(location.line) + "  ") + line.simplified();
    auto* label = new ElidedLabel(text, "muted");
    label->setObjectName("code");
    label->setToolTip(plainTip(text));
    return label;
}

QString homeOf(const Setup& setup, const Setting& setting) {
    const std::string file = editFor(setup, setting.about.key, setting.value).first;
    return qt("An edit goes to " +
              (setting.layer == Setting::Layer::Preset ? "the preset " + setup.preset + " in " : "") + file);
}

} // namespace

TunableRow::TunableRow(Workbench& workbench, Tunable tunable, const QString& caption)
    : m_workbench(workbench), m_tunable(std::move(tunable)), m_note(wrappingLabel({}, "muted")),
      m_error(wrappingLabel({}, "error")), m_reset(glyphButton(Glyph::Reset, "Reset")) {
    setObjectName(qt(m_tunable.key));
    auto* column = new QVBoxLayout(this);
    column->setContentsMargins(18, 4, 4, 5);
    column->setSpacing(1);
    auto* line = new QHBoxLayout;
    line->setSpacing(4);
    column->addLayout(line);
    line->addWidget(new ElidedLabel(caption), 1);
    line->addWidget(m_reset);
    addEditor(line, column);
    for (QWidget* editor : std::initializer_list<QWidget*>{m_field, m_switch, m_choice, m_slider})
        if (editor) {
            setFocusProxy(editor);
            editor->setAccessibleName(objectName());
        }
    column->addWidget(m_note);
    QLabel* code = codeLineOf(*workbench.setup(), m_tunable.key);
    if (code)
        column->addWidget(code);
    column->addWidget(m_error);

    QFont small = font();
    small.setPointSizeF(small.pointSizeF() - 1);
    m_note->setFont(small);
    if (code)
        code->setFont(small);
    m_error->setObjectName("error");
    m_error->hide();
    m_reset->setObjectName("reset");
    m_reset->setFixedSize(22, 20);
    connect(m_reset, &QToolButton::clicked, this,
            [this] { submit(differsFromFile() ? m_saved : m_tunable.defaultValue); });
    if (m_slider) {
        connect(m_slider, &ValueSlider::typed, m_field, [this](const QString& text) {
            m_field->setFocus();
            m_field->selectAll();
            m_field->insert(text);
        });
        connect(&workbench.studies(), &Studies::changed, this, &TunableRow::showSafeRange);
        showSafeRange();
    }
}

void TunableRow::showSafeRange() {
    const Studies& studies = m_workbench.studies();
    const auto found = studies.ranges().find(m_tunable.key);
    const auto range = found == studies.ranges().end() ? nullptr : found->second.result;
    if (!range && !m_safety)
        return;
    if (!m_safety) {
        layout()->addWidget(m_safety = wrappingLabel());
        m_safety->setObjectName("safety");
        m_safety->setFont(m_note->font());
    }
    const bool isStale = range && studies.isStale(found->second.origin);
    m_slider->showSafeRange(range, isStale);
    // The label keeps its text when the range goes stale, or the rows would move during a drag.
    m_safety->setVisible(range && !(range->edges.empty() && range->stretches.front().faults.empty()));
    m_safety->setEnabled(!isStale);
    const QString text = range ? qt(range->text()) : QString();
    m_safety->setText(text.left(1).toUpper() + text.mid(1));
    Texts tip{isStale ? "Out of date: something else has changed since this safe range was found."
                      : m_safety->text().toStdString()};
    for (const study::SafeRange::Edge& edge : range ? range->edges : std::vector<study::SafeRange::Edge>())
        tip.push_back("At " + quantityText(edge.unsafe, range->unit) + ", " + edge.faults.front() + ": " + edge.detail);
    for (QWidget* widget : std::initializer_list<QWidget*>{m_slider, m_safety})
        widget->setToolTip(range ? plainTip(qt(joined(tip, "\n"))) : QString());
}

void TunableRow::addEditor(QHBoxLayout* line, QVBoxLayout* column) {
    using enum Tunable::Type;
    if (m_tunable.type == Switch) {
        line->addWidget(m_switch = new QCheckBox);
        m_switch->installEventFilter(this);
        connect(m_switch, &QCheckBox::clicked, this, [this](bool on) { submit(on); });
        return;
    }
    if (m_tunable.type == Choice) {
        line->addWidget(m_choice = new QComboBox);
        for (const std::string& choice : m_tunable.choices)
            m_choice->addItem(qt(choice));
        m_choice->setFocusPolicy(Qt::StrongFocus);
        m_choice->installEventFilter(this);
        connect(m_choice, &QComboBox::textActivated, this, [this](const QString& text) { submit(text.toStdString()); });
        return;
    }
    m_field = new QLineEdit;
    m_field->installEventFilter(this);
    connect(m_field, &QLineEdit::editingFinished, this, [this] {
        if (m_field->isModified())
            submit(typedValue(m_tunable, m_field->text().toStdString()));
    });
    connect(&m_workbench, &Workbench::draftsWanted, m_field, &QLineEdit::editingFinished);
    QLabel* unit = new ElidedLabel(qt(m_tunable.unit), "muted");
    unit->setFixedWidth(32);
    if (m_tunable.type != Number && m_tunable.type != Integer) {
        if (m_tunable.type == NumberList || m_tunable.type == TextList) {
            QToolButton* table = glyphButton(Glyph::Rows, "Edit as a table or a curve");
            table->setObjectName("table");
            table->setFixedSize(22, 20);
            line->addWidget(table);
            connect(table, &QToolButton::clicked, this,
                    [this] { (new ListEditor(m_workbench, m_tunable, window()))->show(); });
        }
        line->addWidget(unit);
        column->addWidget(m_field);
        return;
    }
    m_field->setFixedWidth(72);
    m_field->setAlignment(Qt::AlignRight);
    line->addWidget(m_field);
    line->addWidget(unit);
    column->addWidget(m_slider = new ValueSlider(m_tunable));
    connect(m_slider, &ValueSlider::grabbed, this, [this] { m_gesture = m_workbench.document()->newGesture(); });
    connect(m_slider, &ValueSlider::moved, this, [this](double value) { submit(value, m_gesture); });
}

void TunableRow::display(const Setting& setting, const Value& saved) {
    // An error is about the values as they were, so any edit ends it.
    if (m_layer == setting.layer && sameValue(m_value, setting.value) && sameValue(m_saved, saved))
        return m_error->hide();
    m_home = m_workbench.setup()->isTuningFixed() ? "" : homeOf(*m_workbench.setup(), setting);
    m_value = setting.value;
    m_saved = saved;
    m_layer = setting.layer;
    showValue();
}

void TunableRow::showValue() {
    const QString text = qt(valueText(m_value));
    if (m_field) {
        m_field->setText(text);
        m_field->setCursorPosition(0);
    }
    if (m_slider)
        m_slider->display(std::get<double>(m_value),
                          std::holds_alternative<double>(m_saved) ? std::get<double>(m_saved) : missing);
    if (m_switch)
        m_switch->setChecked(std::get<bool>(m_value));
    if (m_choice)
        m_choice->setCurrentText(text);
    m_error->hide();

    const QString savedText = qt(valueText(m_saved));
    const QString defaultText = qt(valueText(m_tunable.defaultValue));
    m_note->setText((m_layer == Setting::Layer::Preset ? "Preset · " : "") + qt(m_tunable.meaning));
    m_note->setHidden(m_note->text().isEmpty());
    m_reset->setVisible(differsFromFile() || differsFromDefault());
    m_reset->setToolTip(
        plainTip(differsFromFile() ? "Reset to the file's " + savedText : "Reset to the default, " + defaultText));
    QStringList tip{objectName(), qt(m_tunable.meaning),
                    differsFromFile() ? "● Unsaved: the file has " + savedText : "",
                    differsFromDefault() ? "○ The default is " + defaultText : "", m_home};
    tip.removeAll("");
    setToolTip(plainTip(tip.join('\n')));
    update();
}

void TunableRow::submit(const Value& value, int gesture) {
    std::optional<std::string> objection = objectionTo(m_tunable, value);
    if (!objection)
        if (const auto reason =
                m_workbench.document()->change(tunableChange(*m_workbench.setup(), m_tunable.key, value, gesture)))
            objection = reason->message;
    if (!objection || !m_field || !m_field->isModified()) // Refused text stays, so that the user can correct it.
        showValue();
    m_error->setText(qt(objection.value_or("")));
    m_error->setVisible(objection.has_value());
}

void TunableRow::paintEvent(QPaintEvent* /*event*/) {
    const Theme& theme = currentTheme();
    QPainter painter(this);
    painter.setRenderHint(QPainter::Antialiasing);
    const QPointF centre(9, layout()->itemAt(0)->geometry().center().y() + 1);
    if (differsFromDefault()) {
        painter.setPen(QPen(theme.accent, 1.3));
        painter.drawEllipse(centre, 4.6, 4.6);
    }
    if (differsFromFile()) {
        painter.setPen(Qt::NoPen);
        painter.setBrush(theme.warning);
        painter.drawEllipse(centre, 2.8, 2.8);
    }
}

void TunableRow::contextMenuEvent(QContextMenuEvent* event) {
    auto* menu = new QMenu(this);
    menu->setAttribute(Qt::WA_DeleteOnClose);
    menu->addAction("Reset to the File's Value", this, [this] { submit(m_saved); })->setEnabled(differsFromFile());
    menu->addAction("Reset to the Default", this, [this] { submit(m_tunable.defaultValue); })
        ->setEnabled(differsFromDefault());
    const bool isStarred = std::ranges::count(m_workbench.setup()->scene.starred, m_tunable.key) > 0;
    menu->addAction(isStarred ? "Remove the Star" : "Star, to List It First", this,
                    [this] { m_workbench.change(starChange(*m_workbench.setup(), m_tunable.key)); });
    if (m_slider)
        menu->addAction("Set the Slider's Range…", window(),
                        [&workbench = m_workbench, about = m_tunable, owner = window()] {
                            askForSliderRange(owner, workbench, about);
                        });
    if (m_slider && m_workbench.setup()->simulation()) {
        menu->addSeparator();
        menu->addAction("Find the Safe Range", this, [this] { findSafeRanges(m_workbench, {m_tunable}, 1); });
    }
    if ((m_slider || m_switch || m_choice) && m_workbench.setup()->simulation())
        menu->addAction("Sweep It", this, [this] { m_workbench.studies().startSweep({.vary = {{m_tunable.key}}}); });
    menu->popup(event->globalPos());
}

bool TunableRow::eventFilter(QObject* watched, QEvent* event) {
    if (event->type() == QEvent::Wheel && watched == m_choice) { // Scrolling the panel must not change a value.
        event->ignore();
        return true;
    }
    if (event->type() != QEvent::ShortcutOverride)
        return false;
    const auto& key = *static_cast<QKeyEvent*>(event);
    if (watched != m_field) {
        event->setAccepted(key.key() == Qt::Key_Space);
        return event->isAccepted();
    }
    if (key.key() == Qt::Key_Escape)
        showValue();

    // With no unfinished typing, undo and redo apply to the document and not to the field.
    return !m_field->isModified() && (key.matches(QKeySequence::Undo) || key.matches(QKeySequence::Redo));
}

} // namespace shakedown
