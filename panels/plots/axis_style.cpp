#include "panels/plots/axis_style.h"

#include "panels/common/theme.h"
#include "panels/common/widgets.h"

#include <cmath>

namespace shakedown {
namespace {

class UnitTicker final : public QCPAxisTicker {
public:
    explicit UnitTicker(std::string unit) : m_unit(std::move(unit)) {}

protected:
    double getTickStep(const QCPRange& range) override { return m_step = QCPAxisTicker::getTickStep(range); }
    QString getTickLabel(double tick, const QLocale& /*locale*/, QChar /*format*/, int /*precision*/) override {
        const double steps = std::abs(tick) / m_step; // Digits grow with the zoom, so that adjacent labels differ.
        const int digits = std::clamp(static_cast<int>(std::log10(std::max(steps, 1.0))) + 3, 3, 15);
        return qt(roundedText(steps < 1e-3 ? 0 : tick, digits) + (m_unit.empty() ? "" : " " + m_unit));
    }
    int getSubTickCount(double /*step*/) override { return 0; }

private:
    std::string m_unit;
    double m_step = 1;
};

} // namespace

QSharedPointer<QCPAxisTicker> unitTicker(const std::string& unit) {
    return QSharedPointer<UnitTicker>::create(unit);
}

void styleAxis(QCPAxis& axis, const std::string& unit, QFont font) {
    const Theme& theme = currentTheme();
    font.setPointSizeF(font.pointSizeF() - 1);
    axis.setTicker(unitTicker(unit));
    axis.setNumberFormat("g");
    axis.setBasePen(Qt::NoPen);
    axis.setTickLength(0);
    axis.setSubTickLength(0);
    axis.setTickPen(Qt::NoPen);
    axis.setTickLabelFont(font);
    axis.setLabelFont(font);
    axis.setTickLabelColor(theme.muted);
    axis.setLabelColor(theme.muted);
    axis.setLabelPadding(2);
    axis.grid()->setPen(QPen(withAlpha(theme.border, 130), 0));
    axis.grid()->setZeroLinePen(QPen(theme.border, 0));
}

QCPRange paddedRange(const Extent<double>& extent) {
    if (extent.empty())
        return {0, 1};
    const double widest = QCPRange::maxRange / 10;
    const double low = std::clamp(extent.low, -widest, widest);
    const double high = std::clamp(extent.high, -widest, widest);
    const bool flat = high - low <= std::abs(high) * 1e-13; // Constant, apart from rounding errors.
    const double room = std::max({(high - low) * 0.08, std::abs(high) * 1e-12, flat ? 0.5 : 1e-200});
    return {low - room, high + room};
}

} // namespace shakedown
