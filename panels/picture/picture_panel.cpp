#include "panels/picture/picture_panel.h"

#include "panels/common/theme.h"
#include "panels/common/widgets.h"

#include <QPainter>

namespace shakedown {
namespace {

constexpr double picturesASecond = 8;
constexpr std::size_t mostInSeries = 300;

} // namespace

PicturePanel::PicturePanel(Workbench& workbench) : m_workbench(workbench) {
    setMinimumSize(160, 90);
    m_rest.setSingleShot(true);
    connect(&m_rest, &QTimer::timeout, this, &PicturePanel::takeMissing);
    connect(&workbench, &Workbench::outcomeChanged, this, [this] {
        const std::string recipe =
            run() ? run()->recipe + run()->hash + m_workbench.outcome()->setup->source->programStamp() : "";
        if (std::exchange(m_recipe, recipe) == recipe)
            return;
        job().abandon();
        m_jpegs.clear();
        m_shownRow.reset();
        m_problem.clear();
        m_rest.start(500); // A slider may still be moving.
        update();
    });
    connect(&workbench, &Workbench::documentReplaced, this, [this] { m_image = {}; });
    connect(&workbench.cursor(), &TimeCursor::moved, this, [this] {
        showNearest();
        if (!m_workbench.cursor().running() || !m_rest.isActive())
            m_rest.start(150);
    });
}

const Run* PicturePanel::run() const {
    const Outcome* outcome = m_workbench.outcome();
    return m_workbench.hasFrames() && outcome->run.complete && !outcome->run.recipe.empty() ? &outcome->run : nullptr;
}

std::size_t PicturePanel::cursorRow() const {
    return run()->tables.front().axis.rowAt(m_workbench.cursor().time() + 1e-9);
}

void PicturePanel::refresh() {
    showNearest();
    takeMissing();
}

void PicturePanel::showNearest() {
    if (!run() || m_jpegs.empty() || visibleRegion().isEmpty())
        return;
    const auto after = m_jpegs.upper_bound(cursorRow());
    const auto& [row, jpeg] = after == m_jpegs.begin() ? *after : *std::prev(after);
    if (std::exchange(m_shownRow, row) != row)
        m_image = QImage::fromData(jpeg, "JPEG");
    update();
}

void PicturePanel::takeMissing() {
    if (visibleRegion().isEmpty())
        return invalidate();
    if (!run() || !m_problem.isEmpty() || m_workbench.runs().busy())
        return;
    const bool lacksCursor = !m_jpegs.contains(cursorRow()) && !m_workbench.cursor().running();
    if (job().busy())
        return lacksCursor && m_isTakingSeries ? job().cancel() : void();
    std::vector<std::size_t> rows;
    const Axis& clock = run()->tables.front().axis;
    const std::size_t stride =
        std::max(static_cast<std::size_t>(clock.ticksPerUnit / picturesASecond), clock.size() / mostInSeries + 1);
    for (std::size_t row = 0; row < clock.size() && !lacksCursor; row += stride)
        if (!m_jpegs.contains(row))
            rows.push_back(row);
    m_isTakingSeries = !lacksCursor;
    if (lacksCursor)
        rows = {cursorRow()};
    if (rows.empty())
        return;
    job().start([this, rows, outcome = m_workbench.runs().current(),
                 deliver = job().resultPoster()](const Job& work) -> LatestJob::Then {
        const auto take = [&](std::size_t row, const std::string& jpeg) {
            deliver([this, row, bytes = QByteArray::fromStdString(jpeg)] {
                m_jpegs[row] = bytes;
                showNearest();
            });
        };
        const auto problem = attempt([&] { outcome->setup->source->photograph(outcome->run, rows, work, take); });
        return [this, problem] {
            m_problem = problem ? qt(problem->message) : "";
            m_rest.start(0);
            update();
        };
    });
}

void PicturePanel::paintEvent(QPaintEvent* event) {
    LazyPanel::paintEvent(event);
    QPainter painter(this);
    const Theme& theme = currentTheme();
    painter.fillRect(rect(), theme.panel);
    QRect place({}, m_image.size().scaled(size(), Qt::KeepAspectRatio));
    place.moveCenter(rect().center());
    painter.setRenderHint(QPainter::SmoothPixmapTransform);
    painter.setOpacity(m_shownRow ? 1 : 0.35); // The last run's picture stays, faded, until this run has one.
    painter.drawImage(place, m_image);
    painter.setOpacity(1);
    QString note = m_problem;
    if (note.isEmpty() && !m_shownRow)
        note = m_workbench.runs().live() ? "The game is in its own window" : "Replaying the game for its picture…";
    else if (note.isEmpty() && run() && *m_shownRow != cursorRow())
        note = qt("at " + fixedText(run()->tables.front().axis.at(*m_shownRow), 2) + " s");
    const int placing = Qt::AlignHCenter | Qt::TextWordWrap | (m_shownRow ? Qt::AlignBottom : Qt::AlignVCenter);
    const QRect room = rect().adjusted(12, 8, -12, -8);
    if (!note.isEmpty())
        painter.fillRect(painter.boundingRect(room, placing, note).adjusted(-6, -2, 6, 2), withAlpha(theme.panel, 225));
    painter.setPen(theme.muted);
    painter.drawText(room, placing, note);
}

} // namespace shakedown
