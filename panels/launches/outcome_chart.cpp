#include "panels/launches/outcome_chart.h"

#include "panels/common/chart_axes.h"
#include "panels/common/theme.h"

#include <QAreaSeries>
#include <QLineSeries>

namespace shakedown {

OutcomeChart::OutcomeChart(QString title) : m_title(std::move(title)) {
    setMinimumHeight(120);
    setFrameShape(QFrame::NoFrame);
    makePlain(*chart());
}

void OutcomeChart::setCounts(const std::vector<std::map<double, launches::Counts>>& audits,
                             const std::set<launches::Ending>& hidden) {
    using launches::Ending;
    clearChart(*chart());
    std::map<double, double> places;
    for (const auto& audit : audits)
        for (const auto& [setting, counts] : audit)
            places[setting] = 0;
    std::vector<std::pair<double, std::string>> labels;
    const std::size_t labelEvery = places.size() / 7 + 1;
    for (std::size_t slot = 0; auto& [setting, place] : places) {
        place = static_cast<double>(slot);
        if (slot++ % labelEvery == 0)
            labels.emplace_back(place, roundedText(setting));
    }

    double highest = 1; // Height of the tallest bar, in percent.
    const double width = 0.8 / static_cast<double>(audits.size());
    for (std::size_t audit = 0; audit < audits.size(); ++audit) {
        std::map<double, double> stacked;
        for (const Ending ending : {Ending::Escaped, Ending::Perched, Ending::Pinned}) {
            if (hidden.contains(ending) || audits[audit].empty())
                continue;
            auto* bars = new QAreaSeries;
            bars->setUpperSeries(new QLineSeries(bars));
            bars->setLowerSeries(new QLineSeries(bars));
            std::array<QList<QPointF>, 2> edges;
            for (const auto& [setting, counts] : audits[audit]) {
                const double left = places[setting] - 0.4 + width * static_cast<double>(audit);
                const double foot = stacked[setting];
                highest = std::max(highest, stacked[setting] += 100.0 * static_cast<double>(counts.of(ending)) /
                                                                static_cast<double>(counts.total));
                for (const auto& [edge, y] : {std::pair(0, stacked[setting]), {1, foot}})
                    edges.at(edge) << QPointF(left, 0) << QPointF(left, y) << QPointF(left + width * 0.92, y)
                                   << QPointF(left + width * 0.92, 0);
            }
            bars->upperSeries()->replace(edges[0]);
            bars->lowerSeries()->replace(edges[1]);
            chart()->addSeries(bars);
            const Colour colour = launches::colourOf(ending);
            bars->setPen(Qt::NoPen);
            bars->setBrush(QColor::fromRgbF(colour.r, colour.g, colour.b, audit + 1 < audits.size() ? 0.5F : 1));
        }
    }
    QCategoryAxis* bottom =
        labelledAxis({-0.6, std::max(static_cast<double>(places.size()), 1.0) - 0.4}, labels, font());
    bottom->setTitleText(m_title);
    bottom->setGridLineVisible(false);
    attachAxes(*chart(), bottom, labelledAxis({0, highest * 1.08}, roundLabels({0, highest * 1.08}, 4, " %"), font()));
}

} // namespace shakedown
