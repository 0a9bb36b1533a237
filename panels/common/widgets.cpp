#include "panels/common/widgets.h"

#include <QFileInfo>
#include <QFocusEvent>
#include <QPainter>
#include <QStyle>
#include <QUrl>

namespace shakedown {

QString plainTip(const QString& text) {
    return text.isEmpty() ? text : "<qt>" + text.toHtmlEscaped().replace('\n', "<br>") + "</qt>";
}

QString plainCaption(QString text) {
    return text.replace('&', "&&");
}

QString fileKey(const std::string& file) {
    return QUrl::toPercentEncoding(QFileInfo(qt(file)).absoluteFilePath());
}

QLabel* plainLabel(const QString& text, const char* role) {
    auto* label = new QLabel;
    label->setTextFormat(Qt::PlainText);
    label->setText(text);
    label->setProperty("role", role);
    return label;
}

QLabel* wrappingLabel(const QString& text, const char* role) {
    QLabel* label = plainLabel(text, role);
    label->setWordWrap(true);
    label->setMinimumWidth(1); // A long path must not widen the window.
    return label;
}

QToolButton* glyphButton(Glyph glyph, const QString& tip) {
    auto* button = new QToolButton;
    button->setIcon(iconOf(glyph));
    button->setToolTip(tip);
    button->setAccessibleName(tip);
    return button;
}

bool cameByKeyboard(const QFocusEvent& event) {
    return QList{Qt::TabFocusReason, Qt::BacktabFocusReason, Qt::ShortcutFocusReason}.contains(event.reason());
}

QLineEdit* searchBox(const QString& prompt) {
    auto* box = new QLineEdit;
    box->setObjectName("search");
    box->setPlaceholderText(prompt);
    box->setAccessibleName(prompt);
    box->setClearButtonEnabled(true);
    return box;
}

QVBoxLayout* panelLayout(QWidget* panel, int margin) {
    panel->setBackgroundRole(QPalette::Base);
    panel->setAutoFillBackground(true);
    auto* layout = new QVBoxLayout(panel);
    layout->setContentsMargins(margin, margin, margin, margin);
    layout->setSpacing(6);
    return layout;
}

void setRole(QWidget* widget, const char* role) {
    if (widget->property("role").toString() == role)
        return;
    widget->setProperty("role", role);
    widget->style()->unpolish(widget);
    widget->style()->polish(widget);
}

ElidedLabel::ElidedLabel(const QString& text, const char* role) {
    setTextFormat(Qt::PlainText);
    setText(text);
    setProperty("role", role);
}

void ElidedLabel::paintEvent(QPaintEvent* /*event*/) {
    QPainter painter(this);
    painter.setPen(palette().color(QPalette::WindowText));
    painter.drawText(rect(), static_cast<int>(alignment()), fontMetrics().elidedText(text(), Qt::ElideRight, width()));
}

} // namespace shakedown
