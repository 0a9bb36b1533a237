#include "panels/views/channel_view.h"

#include "analysis/compare/alignment.h"
#include "panels/common/widgets.h"

#include <QAction>
#include <QCompleter>
#include <QEvent>

namespace shakedown {

QString axisTitle(const ChannelInfo& info) {
    return qt(info.name + (info.unit.empty() ? "" : ", " + shownUnit(info.unit).unit));
}

ChannelView::ChannelView(Workbench& workbench, std::string key, const QStringList& labels)
    : m_workbench(workbench), m_key(std::move(key)), m_controls(new QHBoxLayout), m_summary(plainLabel({}, "muted")),
      m_chosen(labels.size()) {
    for (const QString& label : labels) {
        auto* picker = new QComboBox;
        picker->setObjectName(label);
        picker->setSizeAdjustPolicy(QComboBox::AdjustToMinimumContentsLengthWithIcon);
        picker->setMinimumContentsLength(6);
        picker->setMaxVisibleItems(24);
        picker->setFocusPolicy(Qt::TabFocus);
        picker->setAccessibleName(label);
        if (labels.size() > 1)
            m_controls->addWidget(plainLabel(label, "muted"));
        m_controls->addWidget(picker, 1);
        connect(picker, &QComboBox::textActivated, this, [this, number = m_pickers.size()](const QString& name) {
            m_chosen[number] = name.toStdString();
            invalidate();
        });
        m_pickers.push_back(picker);
    }
    m_summary->setObjectName("summary");
    m_summary->setWordWrap(true);
    QVBoxLayout* layout = panelLayout(this, 6);
    layout->addLayout(m_controls);
    layout->addWidget(m_summary);

    connect(&workbench, &Workbench::outcomeChanged, this, &LazyPanel::invalidate);
    connect(&workbench.selection(), &Selection::plottedChanged, this, &LazyPanel::invalidate);
    connect(&workbench.selection(), &Selection::channelChosen, this, [this](const std::string& name) {
        m_chosen.back() = name;
        invalidate();
    });
    connect(&workbench, &Workbench::documentReplaced, this, [this] {
        m_chosen.assign(m_chosen.size(), "");
        m_shown.clear();
    });
    connect(&workbench.cursor(), &TimeCursor::moved, this, [this, &cursor = workbench.cursor()] {
        const auto range = cursor.second() ? std::optional(cursor.range()) : std::nullopt;
        if (std::exchange(m_range, range) == range)
            return;
        ++m_subject;
        invalidate();
    });
}

void ChannelView::setPlot(QWidget* plot, PictureMaker picture) {
    auto* save = new QAction("Save as PNG or PDF…", plot);
    connect(save, &QAction::triggered, this,
            [this, plot, picture = std::move(picture)] { savePicture(*plot, picture, m_workbench); });
    plot->addAction(save);
    plot->setContextMenuPolicy(Qt::ActionsContextMenu);
    plot->setMinimumSize(200, 70);
    plot->setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Ignored);
    static_cast<QVBoxLayout*>(layout())->insertWidget(1, plot, 1);
}

void ChannelView::setSummary(const std::string& text) {
    m_summary->setText(qt(text));
}

Texts ChannelView::defaultChannels(const Outcome& /*outcome*/) const {
    return m_workbench.selection().plotted();
}

void ChannelView::listChannels(const Outcome& outcome) {
    const Texts names = channelNamesOf(outcome.run);
    const bool relist = std::exchange(m_listed, names) != names;
    const auto& asked = outcome.setup->scene.views.channels;
    const auto isKnown = [&](const std::string& name) { return static_cast<bool>(findSeries(outcome.run, name)); };
    const Texts defaults = asked.contains(m_key) && std::ranges::all_of(asked.at(m_key), isKnown)
                               ? asked.at(m_key)
                               : defaultChannels(outcome);
    Texts shown;
    for (std::size_t i = 0; i < m_pickers.size() && !names.empty(); ++i) {
        const std::string& fallback = i < defaults.size() ? defaults[i] : names[std::min(i, names.size() - 1)];
        shown.push_back(findSeries(outcome.run, m_chosen[i]) ? m_chosen[i] : fallback);
        if (relist) {
            m_pickers[i]->clear();
            for (const std::string& name : names)
                m_pickers[i]->addItem(qt(name));
        }
        m_pickers[i]->setCurrentText(qt(shown.back()));
    }
    m_subject += std::exchange(m_shown, shown) == shown ? 0 : 1;
}

void ChannelView::refresh() {
    std::vector<Slice> slices;
    const auto addSlice = [&](const Run& run, std::size_t reference, const std::string& name) {
        Slice slice{.reference = reference, .runName = name};
        for (const std::string& channel : m_shown) {
            const Series series = findSeries(run, channel);
            if (!series)
                return;
            slice.channels.push_back(*series.channel);
            if (slice.channels.size() == 1)
                slice.axis = *series.axis;
            else if (series.axis != findSeries(run, m_shown.front()).axis)
                slice.channels.back().values = resampledOnto(slice.axis, *series.axis, *series.channel);
        }
        slice.rows = m_range ? slice.axis.rowsBetween(m_range->low, m_range->high) : Rows{0, slice.axis.size()};
        if (!m_shown.empty() && (reference == 0 || !slices.empty()))
            slices.push_back(std::move(slice));
    };
    if (const Outcome* outcome = m_workbench.outcome()) {
        listChannels(*outcome);
        addSlice(outcome->run, 0, "");
        for (std::size_t i = 0; i < outcome->references.size(); ++i)
            addSlice(outcome->references[i].run, i + 1, outcome->references[i].name);
    }
    job().start(workFor(std::move(slices)));
}

void ChannelView::changeEvent(QEvent* event) {
    if (event->type() == QEvent::StyleChange) // The theme has changed.
        invalidate();
}

} // namespace shakedown
