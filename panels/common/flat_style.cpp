#include "panels/common/flat_style.h"

#include "panels/common/icons.h"
#include "panels/common/theme.h"

#include <QPainter>
#include <QStyleOption>

namespace shakedown {
namespace {

void drawField(QPainter& painter, const QStyleOption& option, const QColor& fill, const QColor& edge) {
    painter.save();
    painter.setRenderHint(QPainter::Antialiasing);
    painter.setPen(option.state.testFlag(QStyle::State_HasFocus) ? currentTheme().accent : edge);
    painter.setBrush(fill);
    painter.drawRoundedRect(QRectF(option.rect).adjusted(0.5, 0.5, -0.5, -0.5), 3.5, 3.5);
    painter.restore();
}

} // namespace

void FlatStyle::drawPrimitive(PrimitiveElement element, const QStyleOption* option, QPainter* painter,
                              const QWidget* widget) const {
    if (element != PE_IndicatorCheckBox && element != PE_IndicatorMenuCheckMark)
        return QProxyStyle::drawPrimitive(element, option, painter, widget);
    const Theme& theme = currentTheme();
    const bool on = option->state.testFlag(State_On);
    if (element == PE_IndicatorCheckBox)
        drawField(*painter, *option, on ? theme.accent : theme.field, on ? theme.accent : theme.muted);
    if (on)
        paintGlyph(*painter, Glyph::Tick, QRectF(QRectF(option->rect).center() - QPointF(7, 7), QSizeF(14, 14)),
                   element == PE_IndicatorCheckBox ? theme.window : theme.accent);
}

void FlatStyle::drawComplexControl(ComplexControl control, const QStyleOptionComplex* option, QPainter* painter,
                                   const QWidget* widget) const {
    if (control != CC_ComboBox)
        return QProxyStyle::drawComplexControl(control, option, painter, widget);
    drawField(*painter, *option, currentTheme().field, currentTheme().border);
    paintGlyph(*painter, Glyph::Open, QRectF(option->rect.right() - 17, option->rect.center().y() - 6, 14, 14),
               currentTheme().muted);
}

QIcon FlatStyle::standardIcon(StandardPixmap icon, const QStyleOption* option, const QWidget* widget) const {
    if (icon == SP_TitleBarCloseButton || icon == SP_DockWidgetCloseButton || icon == SP_LineEditClearButton)
        return iconOf(Glyph::Close);
    return icon == SP_TitleBarNormalButton ? iconOf(Glyph::Float) : QProxyStyle::standardIcon(icon, option, widget);
}

int FlatStyle::styleHint(StyleHint hint, const QStyleOption* option, const QWidget* widget,
                         QStyleHintReturn* data) const {
    const bool declined =
        hint == SH_ComboBox_Popup || hint == SH_DialogButtonBox_ButtonsHaveIcons || hint == SH_EtchDisabledText;
    return declined ? 0 : QProxyStyle::styleHint(hint, option, widget, data);
}

} // namespace shakedown
