#include "panels/timeline/timeline_track.h"

#include "core/base/text.h"
#include "panels/common/theme.h"
#include "panels/common/widgets.h"
#include "panels/scene/probe_dialog.h"

#include <QHelpEvent>
#include <QMenu>
#include <QPainter>
#include <QToolTip>

#include <cmath>

namespace shakedown {
namespace {

constexpr double trackInset = 8;
constexpr double barTop = 12;
constexpr double barHeight = 10;

} // namespace

TimelineTrack::TimelineTrack(Workbench& workbench) : m_workbench(workbench) {
    setFixedHeight(36);
    setSizePolicy(QSizePolicy::Expanding, QSizePolicy::Fixed);
    setFocusPolicy(Qt::ClickFocus);
    connect(&workbench, &Workbench::outcomeChanged, this, &TimelineTrack::follow);
    connect(&workbench.cursor(), &TimeCursor::moved, this, qOverload<>(&QWidget::update));
    connect(&workbench.cursor(), &TimeCursor::changed, this, qOverload<>(&QWidget::update));
}

void TimelineTrack::follow() {
    m_marks.clear();
    update();
    const Outcome* outcome = m_workbench.outcome();
    m_failures.clear();
    if (!outcome)
        return;
    m_failures = bandsInSight(outcome->failedSpans(), -unbounded, unbounded, outcome->run.duration() / 4000);
    for (const Bookmark& bookmark : outcome->setup->scene.bookmarks)
        m_marks.push_back({.time = bookmark.time, .text = bookmark.note, .isBookmark = true});
    for (const Records& records : outcome->run.records) {
        for (std::size_t row = 0; records.timed() && row < records.rows.size(); ++row) {
            Texts words;
            for (const Value& cell : records.rows[row])
                if (const auto* word = std::get_if<std::string>(&cell))
                    words.push_back(*word);
            m_marks.push_back({std::get<double>(records.rows[row].front()), joined(words, " · ")});
        }
    }
    for (const Finding& finding : outcome->run.findings)
        if (finding.time)
            m_marks.push_back({*finding.time, finding.message, finding.severity});
    std::ranges::stable_sort(m_marks, {}, &Mark::time);
}

double TimelineTrack::xOf(double time) const {
    return trackInset + (time - m_workbench.cursor().whole().low) / std::max(m_workbench.cursor().duration(), 1e-15) *
                            (width() - 2 * trackInset);
}

double TimelineTrack::timeAt(double x) const {
    return m_workbench.cursor().whole().low +
           std::clamp((x - trackInset) / (width() - 2 * trackInset), 0.0, 1.0) * m_workbench.cursor().duration();
}

void TimelineTrack::jumpToMark(int direction) {
    const double now = m_workbench.cursor().time();
    const auto frameOf = [this](const Mark& mark) { return m_workbench.cursor().onFrame(mark.time); };
    const auto after = std::ranges::upper_bound(m_marks, now, {}, frameOf);
    const auto before = std::ranges::lower_bound(m_marks, now, {}, frameOf);
    if (direction > 0 ? after != m_marks.end() : before != m_marks.begin())
        m_workbench.focusOn({.time = direction > 0 ? after->time : std::prev(before)->time});
}

void TimelineTrack::paintEvent(QPaintEvent* /*event*/) {
    const Theme& theme = currentTheme();
    const TimeCursor& cursor = m_workbench.cursor();
    QPainter painter(this);
    const auto bar = [&](double from, double to) {
        return QRectF(xOf(from), barTop, std::max(xOf(to) - xOf(from), 2.0), barHeight);
    };
    painter.fillRect(QRectF(trackInset, barTop, width() - 2 * trackInset, barHeight),
                     theme.dark ? theme.field : theme.border);
    if (cursor.duration() <= 0)
        return;
    painter.fillRect(bar(cursor.whole().low, cursor.time()), withAlpha(theme.accent, 70));
    for (const Band& span : m_failures)
        painter.fillRect(bar(span.from, span.to), theme.failure);
    if (cursor.looping()) {
        painter.setPen(theme.accent);
        painter.setBrush(withAlpha(theme.accent, 40));
        painter.drawRect(bar(cursor.loop().low, cursor.loop().high).adjusted(0, -3, 0, 2));
    }

    QFont small = font();
    small.setPointSizeF(small.pointSizeF() - 1.5);
    painter.setFont(small);
    painter.setPen(theme.muted);
    const double tick = niceCeiling(cursor.duration() * 80 / std::max(width(), 80));
    const double first = std::ceil(cursor.whole().low / tick);
    for (int i = 0; i < 100 && xOf((first + i) * tick) < width() - 30; ++i)
        painter.drawText(QPointF(xOf((first + i) * tick), height() - 2),
                         qt(roundedText(withoutNoise((first + i) * tick), 12) + " s"));

    painter.setRenderHint(QPainter::Antialiasing);
    painter.setPen(Qt::NoPen);
    for (const Mark& mark : m_marks) {
        const double x = xOf(mark.time);
        painter.setBrush(mark.severity ? theme.of(*mark.severity) : (mark.isBookmark ? theme.success : theme.muted));
        if (mark.isBookmark)
            painter.drawPolygon(QPolygonF({{x - 3, barTop - 11},
                                           {x + 3, barTop - 11},
                                           {x + 3, barTop - 5},
                                           {x, barTop - 2},
                                           {x - 3, barTop - 5}}));
        else if (mark.severity)
            painter.drawPolygon(QPolygonF({{x - 4, barTop - 9}, {x + 4, barTop - 9}, {x, barTop - 2}}));
        else
            painter.drawRect(QRectF(x - 0.75, barTop + 2, 1.5, barHeight - 4));
    }
    for (const auto& [time, colour] :
         {std::pair(cursor.second(), theme.accent), std::pair(std::optional(cursor.time()), theme.text)}) {
        painter.setBrush(colour);
        if (time)
            painter.drawRoundedRect(QRectF(xOf(*time) - 2, barTop - 4, 4, barHeight + 8), 2, 2);
    }
}

void TimelineTrack::contextMenuEvent(QContextMenuEvent* event) {
    auto* menu = new QMenu(this);
    menu->setAttribute(Qt::WA_DeleteOnClose);
    const double time = timeAt(event->x());
    menu->addAction("Drive From Here", this, [this, time] { m_workbench.driveFrom(time); })
        ->setEnabled(m_workbench.canDriveFromHere());
    menu->addAction(
            "Add a Probe Step Here…", this,
            [this, time] { editProbeStep(window(), m_workbench, m_workbench.setup()->scene.probe.size(), time); })
        ->setEnabled(m_workbench.setup() && m_workbench.setup()->simulation());
    menu->popup(event->globalPos());
}

void TimelineTrack::mousePressEvent(QMouseEvent* event) {
    m_pressedAt = timeAt(event->position().x());
    mouseMoveEvent(event);
}

void TimelineTrack::mouseMoveEvent(QMouseEvent* event) {
    const double time = timeAt(event->position().x());
    if (!event->modifiers().testFlag(Qt::ShiftModifier))
        m_workbench.focusOn({.time = time});
    else if (time != m_pressedAt)
        m_workbench.cursor().setLoop({m_pressedAt, time});
}

bool TimelineTrack::event(QEvent* event) {
    if (event->type() != QEvent::ToolTip)
        return QWidget::event(event);
    const auto& help = *static_cast<QHelpEvent*>(event);
    QStringList lines;
    for (const Mark& mark : m_marks)
        if (std::abs(xOf(mark.time) - help.x()) <= 5 && lines.size() < 8)
            lines << qt(fixedText(mark.time, 2) + " s: " + mark.text);
    QToolTip::showText(help.globalPos(),
                       plainTip(lines.isEmpty() ? "Drag to scrub. Shift and drag to loop a range." : lines.join('\n')),
                       this);
    return true;
}

} // namespace shakedown
