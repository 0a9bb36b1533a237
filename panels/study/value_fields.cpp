#include "panels/study/value_fields.h"

#include "panels/common/widgets.h"

#include <QHBoxLayout>

namespace shakedown {

namespace {

enum SpacingMode { Even, Logarithmic, Listed };

} // namespace

ValueFields::ValueFields(Form form) : m_form(form) {
    auto* row = new QHBoxLayout(this);
    row->setContentsMargins({});
    row->setSpacing(4);
    const QString anyUnit = ". A unit may follow the number, as in 3% or 90 km/h";
    if (form == Form::Target)
        m_parts = {addField("value", "is", "value", "The value to reach"),
                   addField("tolerance", "within", "1%", "How near is near enough: a number, or a share such as 2%")};
    if (form == Form::Error)
        m_parts = {
            addField("error", "within", "any RMS error", "The largest root-mean-square error that counts as a match")};
    if (form > Form::Bounds)
        return;
    m_parts = {addField("from", "from", "", "The first value" + anyUnit),
               addField("to", "to", "", "The last value" + anyUnit)};
    m_mode = new QComboBox;
    m_mode->setObjectName("spacing");
    m_mode->addItems({"Linear", "Log"});
    if (form == Form::Steps) {
        m_parts << addField("count", "count", "", "How many values to run, both ends included");
        m_parts.back()->setMaximumWidth(48);
        m_list = addField("values", "each of", "1, 2, 5", "The values to run, with commas between them");
        m_mode->addItem("List");
    }
    row->addWidget(m_mode);
    connect(m_mode, &QComboBox::activated, this, [this] {
        if (m_mode->currentIndex() == Listed && m_list->text().isEmpty())
            m_list->setText(m_parts[0]->text() + ", " + m_parts[1]->text());
        showMode();
        emit edited();
    });
    showMode();
}

QLineEdit* ValueFields::addField(const char* name, const QString& label, const QString& prompt, const QString& tip) {
    auto* field = new QLineEdit;
    field->setObjectName(name);
    field->setPlaceholderText(prompt);
    field->setToolTip(tip);
    field->setMinimumWidth(36);
    QLabel* caption = plainLabel(label, "muted");
    caption->setBuddy(field);
    layout()->addWidget(caption);
    layout()->addWidget(field);
    connect(field, &QLineEdit::textEdited, this, &ValueFields::edited);
    return field;
}

void ValueFields::showMode() {
    for (QLabel* caption : findChildren<QLabel*>()) {
        const bool isShown = (caption->buddy() == m_list) == (m_mode->currentIndex() == Listed);
        caption->setVisible(isShown);
        caption->buddy()->setVisible(isShown);
    }
}

QString ValueFields::text() const {
    if (m_mode && m_mode->currentIndex() == Listed)
        return m_list->text().trimmed();
    QStringList parts;
    for (const QLineEdit* part : m_parts)
        parts << part->text().trimmed();
    while (!parts.empty() && parts.back().isEmpty())
        parts.pop_back();
    if (m_mode && m_mode->currentIndex() == Logarithmic)
        parts << "log";
    return parts.join(m_mode ? ':' : '~');
}

void ValueFields::setText(const QString& text) {
    QStringList parts = text.split(m_mode ? ':' : '~');
    const bool isListed = m_list && !text.isEmpty() && (parts.size() == 1 || text.contains(','));
    const bool isLog = parts.removeIf([](const QString& part) { return part.trimmed() == "log"; }) > 0;
    for (int i = 0; i < m_parts.size(); ++i)
        m_parts[i]->setText(isListed ? QString() : parts.value(i).trimmed());
    if (m_list) {
        m_list->setText(isListed ? text : QString());
        m_list->setCursorPosition(0);
    }
    if (m_mode) {
        m_mode->setCurrentIndex(isListed ? Listed : (isLog ? Logarithmic : Even));
        showMode();
    }
}

} // namespace shakedown
