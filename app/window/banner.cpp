#include "app/window/banner.h"

#include "panels/common/widgets.h"

namespace shakedown {

Banner::Banner()
    : m_label(wrappingLabel()), m_history(glyphButton(Glyph::Rows, "Earlier messages")),
      m_close(glyphButton(Glyph::Close, "Dismiss")) {
    auto* row = new QHBoxLayout(this);
    row->setContentsMargins(10, 5, 4, 5);
    row->addWidget(m_label, 1);
    row->addWidget(m_history, 0, Qt::AlignTop);
    row->addWidget(m_close, 0, Qt::AlignTop);
    m_label->setTextInteractionFlags(Qt::TextSelectableByMouse);
    for (QToolButton* button : {m_history, m_close})
        button->setStyleSheet("padding: 0");
    connect(m_history, &QToolButton::clicked, this, &Banner::historyWanted);
    m_fade.setSingleShot(true);
    m_fade.setInterval(5000);
    connect(&m_fade, &QTimer::timeout, this, &QWidget::hide);
    connect(m_close, &QToolButton::clicked, this, &QWidget::hide);
    hide();
}

void Banner::say(const QString& text, Tone tone, Stay stay) {
    if (!text.isEmpty() && (stay != Stay::WhileTrue || text != this->text()))
        emit said(text, tone == Tone::Failure);
    m_label->setText(text);
    m_history->setHidden(stay == Stay::WhileTrue);
    m_close->setHidden(stay == Stay::WhileTrue);
    setRole(this, tone == Tone::Failure ? "failure" : "notice");
    setHidden(text.isEmpty());
    if (stay == Stay::Briefly)
        m_fade.start();
    else
        m_fade.stop();
}

} // namespace shakedown
