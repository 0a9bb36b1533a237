#include "panels/study/rank_page.h"

#include "core/base/text.h"
#include "panels/common/theme.h"
#include "panels/common/widgets.h"

#include <QComboBox>
#include <QDoubleSpinBox>
#include <QHeaderView>
#include <QPainter>
#include <QStyledItemDelegate>
#include <QTreeWidget>
#include <QVBoxLayout>

namespace shakedown {
namespace {

enum RankColumn { KeyColumn, BarColumn, EffectColumn };
enum RankRole { SpanRole = Qt::UserRole, PresentRole };

/// Draws a bar from the metric's least to its greatest value, with a tick at its current value. Rows share one scale.
class SpanPainter final : public QStyledItemDelegate {
public:
    using QStyledItemDelegate::QStyledItemDelegate;

    void paint(QPainter* painter, const QStyleOptionViewItem& option, const QModelIndex& index) const override {
        QStyledItemDelegate::paint(painter, option, index);
        const QRectF box = QRectF(option.rect).adjusted(4, 0, -4, 0);
        const QPointF span = index.data(SpanRole).toPointF();
        const double present = index.data(PresentRole).toDouble();
        if (std::isfinite(span.x() + span.y()))
            painter->fillRect(QRectF(box.left() + span.x() * box.width(), box.top() + 5,
                                     std::max((span.y() - span.x()) * box.width(), 1.5), box.height() - 10),
                              withAlpha(currentTheme().accent, 200));
        if (std::isfinite(present))
            painter->fillRect(QRectF(box.left() + present * box.width(), box.top(), 1, box.height()),
                              currentTheme().muted);
    }
};

} // namespace

RankPage::RankPage(Workbench& workbench)
    : StudyPage(workbench, Studies::Kind::Ranking, "Rank"), m_metric(narrowBox("metric")),
      m_only(new PairList("Rank only some tunables", ValueFields::Form::Steps,
                          [&workbench](const std::string& key) { return wholeRangeOf(*workbench.setup(), key, 0); })),
      m_threshold(new QDoubleSpinBox), m_bars(new QTreeWidget) {
    m_threshold->setLocale(QLocale::c());
    m_threshold->setRange(0, 100);
    m_threshold->setDecimals(1);
    m_threshold->setValue(study::RankRequest().threshold * 100);
    m_threshold->setPrefix("Warn under ");
    m_threshold->setSuffix(" %");
    m_threshold->setButtonSymbols(QAbstractSpinBox::NoButtons);
    m_threshold->setToolTip(
        "Warn about a tunable whose effect is under this share of the largest effect, or of the metric's value");
    m_bars->setHeaderLabels({"Tunable", "From least to most", "Effect"});
    m_bars->setRootIsDecorated(false);
    m_bars->setUniformRowHeights(true);
    m_bars->setItemDelegateForColumn(BarColumn, new SpanPainter(m_bars));
    m_bars->header()->setStretchLastSection(false);
    m_bars->header()->setSectionResizeMode(QHeaderView::Stretch);
    m_bars->header()->setSectionResizeMode(EffectColumn, QHeaderView::ResizeToContents);

    auto* row = new QHBoxLayout;
    row->addWidget(plainLabel("What moves", "muted"));
    row->addWidget(m_metric, 1);
    form()->addLayout(row);
    form()->addWidget(m_only);
    options()->addWidget(m_threshold);
    addResults(m_bars);

    connect(&workbench, &Workbench::documentReplaced, this, [this] { m_only->setPairs({}); });
    connect(m_bars, &QTreeWidget::itemDoubleClicked, this, [this](const QTreeWidgetItem* item) {
        const std::string key = item->text(KeyColumn).toStdString();
        studies().startSweep({.vary = {{key, wholeRangeOf(*this->workbench().setup(), key, 11)}},
                              .seeds = static_cast<std::size_t>(seeds()->value()),
                              .metric = m_listed->metric});
    });
}

void RankPage::start() {
    const std::vector<Variation> only = m_only->pairs();
    studies().startRanking({m_metric->currentText().toStdString(),
                            only.empty() ? study::everyTunableOf(*workbench().setup(), true) : only,
                            static_cast<std::size_t>(seeds()->value()), m_threshold->value() / 100});
}

void RankPage::list(const study::Ranking& ranking) {
    Extent<double> whole;
    whole.add(ranking.present.mean);
    for (const study::Effect& effect : ranking.effects) {
        whole.add(effect.least);
        whole.add(effect.most);
    }
    const auto share = [&](double value) { return (value - whole.low) / (whole.high - whole.low); };
    const auto shown = [&](double value) { return quantityText(value, ranking.unit); };
    const std::vector<Finding> findings = ranking.findings();
    auto finding = findings.begin();

    while (m_bars->topLevelItemCount() > std::ssize(ranking.effects))
        delete m_bars->takeTopLevelItem(0);
    for (int index = 0; const study::Effect& effect : ranking.effects) {
        auto* item = index < m_bars->topLevelItemCount() ? m_bars->topLevelItem(index) : new QTreeWidgetItem(m_bars);
        ++index;
        item->setText(KeyColumn, qt(effect.key));
        item->setIcon(EffectColumn, ranking.isIdle(effect) ? iconOf(Glyph::Warn) : QIcon());
        item->setData(BarColumn, SpanRole, QPointF(share(effect.least), share(effect.most)));
        item->setData(BarColumn, PresentRole, share(ranking.present.mean));
        item->setText(EffectColumn, qt(shown(effect.size()) + std::array{" ↘", "", " ↗"}.at(effect.direction + 1)));
        std::string tip = shown(effect.least) + " at " + study::shownText(effect.leastAt, effect.unit) + ", and " +
                          shown(effect.most) + " at " + study::shownText(effect.mostAt, effect.unit) +
                          (effect.gaps > 0 ? "; missing at " + counted(effect.gaps, "value") : "");
        if (ranking.isIdle(effect)) {
            tip = finding->message + ". " + finding->why + " " + finding->remedy;
            ++finding;
        }
        for (const int column : {KeyColumn, BarColumn, EffectColumn})
            item->setToolTip(column, plainTip(qt(tip + "\nDouble-click to sweep this tunable.")));
    }
}

void RankPage::refresh() {
    offerChoices(*m_metric, metricNames());
    if (workbench().setup())
        m_only->offer(variableKeysOf(*workbench().setup(), false));
    const auto& [origin, ranking] = studies().ranking();
    if (std::exchange(m_listed, ranking) != ranking && ranking)
        list(*ranking);
    m_bars->setVisible(ranking != nullptr);

    std::string text = "Varies one tunable at a time over its slider's range, and ranks them by effect on the metric.";
    if (const std::size_t idle = ranking ? ranking->findings().size() : 0; ranking)
        text = ranking->metric + " is now " + quantityText(ranking->present.mean, ranking->unit) + ". Of " +
               (ranking->effects.size() < ranking->planned ? "the first " : "") +
               counted(ranking->effects.size(), "tunable") + ", " + std::to_string(idle) +
               (idle == 1 ? " moves" : " move") + " it by under " + quantityText(ranking->floor(), ranking->unit) + ".";
    showStatus(text, ranking ? ranking->effects.size() : 0, ranking ? ranking->planned : 0, origin);
}

} // namespace shakedown
