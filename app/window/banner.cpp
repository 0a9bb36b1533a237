#include "app/window/banner.h"

#include "panels/common/widgets.h"

namespace shakedown {

Banner::Banner() : m_label(wrappingLabel()), m_close(glyphButton(Glyph::Close, "Dismiss")) {
    auto* row = new QHBoxLayout(this);
    row->setContentsMargins(10, 5, 4, 5);
    row->addWidget(m_label, 1);
    row->addWidget(m_close, 0, Qt::AlignTop);
    m_label->setTextInteractionFlags(Qt::TextSelectableByMouse);
    m_close->setStyleSheet("padding: 0");
    m_fade.setSingleShot(true);
    m_fade.setInterval(5000);
    connect(&m_fade, &QTimer::timeout, this, &QWidget::hide);
    connect(m_close, &QToolButton::clicked, this, &QWidget::hide);
    hide();
}

void Banner::say(const QString& text, Tone tone, Stay stay) {
    m_label->setText(text);
    m_close->setHidden(stay == Stay::WhileTrue);
    setRole(this, tone == Tone::Failure ? "failure" : "notice");
    setHidden(text.isEmpty());
    if (stay == Stay::Briefly)
        m_fade.start();
    else
        m_fade.stop();
}

} // namespace shakedown
