#pragma once

#include <QIcon>

class QPainter;

namespace shakedown {

enum class Glyph {
    Run,
    Pause,
    StepBack,
    StepOn,
    ToStart,
    Loop,
    Pin,
    Wheel,
    Reset,
    Open,
    Closed,
    Pass,
    Fail,
    Warn,
    Pending,
    Close,
    Add,
    Layers,
    Save,
    Float,
    Tick,
    Record,
    Rows,
    Link
};

void paintGlyph(QPainter& painter, Glyph glyph, const QRectF& box, const QColor& colour);
/// An icon that is drawn again for each size, in the theme's colours.
QIcon iconOf(Glyph glyph);

} // namespace shakedown
