#include "panels/timeline/timeline_panel.h"

#include "panels/common/widgets.h"
#include "panels/timeline/probe_track.h"
#include "panels/timeline/timeline_track.h"

#include <QRegularExpression>
#include <QVBoxLayout>

namespace shakedown {

TimelinePanel::TimelinePanel(Workbench& workbench)
    : QToolBar("Timeline"), m_workbench(workbench), m_track(new TimelineTrack(workbench)), m_speed(new QComboBox),
      m_clock(plainLabel()) {
    setObjectName("timeline");
    setMovable(false);
    setIconSize({16, 16});
    for (const double speed : {0.05, 0.1, 0.25, 0.5, 1.0, 2.0, 4.0, 8.0})
        m_speed->addItem(qt(roundedText(speed) + "×"), speed);
    m_speed->setToolTip("Speed (− and +)");
    m_speed->setFocusPolicy(Qt::TabFocus);

    m_clock->setAlignment(Qt::AlignRight | Qt::AlignVCenter);
    addCommands();
    addWidget(m_speed);
    auto* tracks = new QWidget;
    auto* column = new QVBoxLayout(tracks);
    column->setContentsMargins({});
    column->setSpacing(0);
    column->addWidget(m_track);
    column->addWidget(new ProbeTrack(workbench, *m_track));
    addWidget(tracks);
    addWidget(m_clock);
    m_live = plainLabel();
    m_live->setObjectName("live");
    m_live->setAlignment(Qt::AlignCenter);
    m_live->setFixedWidth(fontMetrics().horizontalAdvance("End for live") + 16);
    m_live->setToolTip("New frames are arriving. Press End to follow the newest frame.");
    QAction* live = addWidget(m_live);
    live->setVisible(false);
    const auto followGrowth = [this, live] {
        live->setVisible(m_workbench.isGrowing());
        follow();
    };
    connect(&workbench, &Workbench::growingChanged, this, followGrowth);
    connect(&workbench, &Workbench::documentReplaced, this, followGrowth);

    connect(&workbench.cursor(), &TimeCursor::changed, this, &TimelinePanel::follow);
    connect(&workbench.cursor(), &TimeCursor::moved, this, &TimelinePanel::follow);
    connect(&workbench.runs(), &Runs::drivingChanged, this, &TimelinePanel::follow);
    follow();
    connect(m_speed, &QComboBox::currentIndexChanged, this,
            [this] { m_workbench.cursor().setSpeed(m_speed->currentData().toDouble()); });
}

QAction* TimelinePanel::command(const QString& text, const QList<QKeySequence>& keys,
                                const std::function<void()>& act) {
    auto* action = new QAction(text, this);
    action->setShortcuts(keys);
    action->setToolTip(text + " (" + keys.front().toString(QKeySequence::NativeText) + ")");
    connect(action, &QAction::triggered, this, act);
    m_commands.push_back(action);
    return action;
}

void TimelinePanel::addCommands() {
    TimeCursor& cursor = m_workbench.cursor();
    const auto button = [this](Glyph glyph, QAction* action) {
        action->setIcon(iconOf(glyph));
        action->setIconVisibleInMenu(false);
        addAction(action);
        return action;
    };
    const auto changeSpeed = [this](int by) {
        m_speed->setCurrentIndex(std::clamp(m_speed->currentIndex() + by, 0, m_speed->count() - 1));
    };
    const auto stepSeconds = [this](int seconds) {
        TimeCursor& moved = m_workbench.cursor();
        m_workbench.focusOn({.time = std::clamp(moved.time() + seconds, moved.whole().low, moved.whole().high)});
    };
    button(Glyph::ToStart, command("To the Start", {Qt::Key_Home}, [&cursor] { cursor.seek(cursor.whole().low); }));
    button(Glyph::StepBack, command("Step Back", {Qt::Key_Left, Qt::Key_Comma}, [&cursor] { cursor.step(-1); }));
    m_run = button(Glyph::Run, command("Play or Pause", {Qt::Key_Space}, [this, &cursor] {
                       m_workbench.isKeepingUp() ? cursor.step(-1) : cursor.setRunning(!cursor.running());
                   }));
    button(Glyph::StepOn, command("Step Forward", {Qt::Key_Right, Qt::Key_Period}, [&cursor] { cursor.step(1); }));
    command("Back a Second", {Qt::SHIFT | Qt::Key_Left}, [=] { stepSeconds(-1); });
    command("Forward a Second", {Qt::SHIFT | Qt::Key_Right}, [=] { stepSeconds(1); });
    command("To the End", {Qt::Key_End}, [&cursor] { cursor.seek(cursor.whole().high); });
    command("Next Event, Finding or Bookmark", {Qt::Key_N}, [this] { m_track->jumpToMark(1); });
    command("Previous Event, Finding or Bookmark", {Qt::SHIFT | Qt::Key_N}, [this] { m_track->jumpToMark(-1); });
    command("Measure From Here, or Stop", {Qt::Key_M}, [&cursor] { cursor.toggleSecond(); });
    command("Slower", {Qt::Key_Minus}, [=] { changeSpeed(-1); });
    command("Faster", {Qt::Key_Plus, Qt::Key_Equal}, [=] { changeSpeed(1); });
    m_loop = button(Glyph::Loop, command("Loop", {Qt::Key_L}, [&cursor] { cursor.setLooping(!cursor.looping()); }));
    m_loop->setCheckable(true);
    command("Loop From Here", {Qt::Key_I}, [&cursor] {
        cursor.setLoop({cursor.time(), cursor.loop().high > cursor.time() ? cursor.loop().high : unbounded});
    });
    command("Loop To Here", {Qt::Key_O}, [&cursor] {
        cursor.setLoop({cursor.loop().low < cursor.time() ? cursor.loop().low : -unbounded, cursor.time()});
    });
}

void TimelinePanel::follow() {
    const TimeCursor& cursor = m_workbench.cursor();
    const bool usable = cursor.duration() > 0 && !m_workbench.runs().live();
    for (QAction* action : m_commands)
        action->setEnabled(usable);
    m_track->setEnabled(usable);
    const bool keepsUp = m_workbench.isKeepingUp();
    if (const bool moves = cursor.running() || keepsUp; m_run->data().toBool() != moves) {
        m_run->setData(moves);
        m_run->setIcon(iconOf(moves ? Glyph::Pause : Glyph::Run));
    }
    if (const QString text = keepsUp ? "● Live" : "End for live"; m_live->text() != text) {
        m_live->setText(text);
        setRole(m_live, keepsUp ? "live" : "muted");
    }
    m_loop->setChecked(cursor.looping());
    m_speed->setCurrentIndex(m_speed->findData(cursor.speed()));
    const auto clockText = [&](double time) {
        const std::string end = fixedText(cursor.whole().high, cursor.decimals());
        return qt(fixedText(time, cursor.decimals()) + " / " +
                  (m_workbench.isGrowing() ? end : exactText(parseNumber(end).value_or(0))) + " s");
    };
    m_clock->setFixedWidth(std::max(
        128,
        fontMetrics().horizontalAdvance(clockText(cursor.whole().high).replace(QRegularExpression("\\d"), "8")) + 12));
    m_clock->setText(clockText(cursor.time()));
}

} // namespace shakedown
