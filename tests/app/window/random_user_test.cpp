#include "core/base/files.h"
#include "core/base/text.h"
#include "panels/timeline/timeline_track.h"
#include "panels/tunables/tunable_row.h"
#include "panels/tunables/value_slider.h"
#include "panels/viewport/viewport_panel.h"
#include "runner/study/factor.h"
#include "tests/app/window/user.h"
#include "tests/support/suite.h"
#include "tests/support/web.h"
#include "tests/support/yard.h"

#include <list>
#include <malloc.h>
#include <random>

namespace shakedown::testing {

/// Works the real window at random, never waiting for a job to end, and keeps count of the edits that must be there.
class RandomUser {
public:
    explicit RandomUser(unsigned seed) : m_chance(seed) {
        for (const std::string name : {"hill", "hose", "slide"}) {
            m_scratch.write("tuning/" + name + ".yaml", contentOf(sourceFile("tuning/" + name + ".yaml")));
            m_files.push_back(
                m_scratch.write("scenes/" + name + ".yaml", contentOf(sourceFile("scenes/" + name + ".yaml"))));
        }
        Yard yard(1);
        yard.floor("asphalt", {-20, -20}, {20, 20});
        yard.walls(0, 1, "rail");
        m_scratch.write("yard.obj", yard.obj());
        m_files.push_back(
            m_scratch.write("yard.yaml", "mesh: yard.obj\nseconds: 5\nstart: [" + yard.listed({0, 0, 0}) + "]\n"));
        m_files.push_back(m_scratch.write("lap.csv", "time,speed,x,y,z\n0,1,0,0,0\n1,3,2,0,1\n2,2,5,1,1\n"));
        m_files.push_back(m_scratch.write("feel.yaml", "jump: 6\nrun: {speed: 4, drag: 0.2}\n"));
        runShakedown({"new", m_scratch.path("game")});
        m_files.push_back(m_scratch.path("game/scene.yaml"));
        answerDialogs();
    }

    /// Empty, or the edit that was lost.
    std::string act() {
        using Act = void (RandomUser::*)();
        static constexpr std::array<Act, 20> acts{
            &RandomUser::open,  &RandomUser::drag,  &RandomUser::drag,    &RandomUser::drag,    &RandomUser::drag,
            &RandomUser::undo,  &RandomUser::scrub, &RandomUser::scrub,   &RandomUser::save,    &RandomUser::rewrite,
            &RandomUser::study, &RandomUser::study, &RandomUser::command, &RandomUser::command, &RandomUser::command,
            &RandomUser::look,  &RandomUser::look,  &RandomUser::cancel,  &RandomUser::preset,  &RandomUser::poke};
        (this->*(m_user.bench.document() ? anyOf(acts) : &RandomUser::open))();
        QTest::qWait(static_cast<int>(below(30)));
        QCoreApplication::sendPostedEvents(nullptr, QEvent::DeferredDelete);
        if (!m_document || m_user.bench.document() != m_document) {
            m_expected.clear();
            m_document = m_user.bench.document();
        }
        for (const auto& [key, value] : m_expected)
            if (m_user.number(key) != value)
                return key + " was " + exactText(value) + ", and is " + exactText(m_user.number(key));
        return std::exchange(m_complaint, "");
    }

    /// Brings the window to the same state each time, so that two readings of its memory can be compared: an untouched
    /// hill, played until the 3D view has let go of every other scene's shapes.
    void rest() {
        constexpr int frames = 320;
        const QString hill = QString::fromStdString(m_untouched.emplace_back().copyHill());
        while (!m_user.bench.setup() || m_user.bench.setup()->opening.file != hill.toStdString())
            m_user.window.files().open({hill}); // It may answer Cancel.
        m_user.bench.opening().finish();
        for (QAction* action : m_user.window.findChildren<QAction*>())
            if (action->text() == "Reset the Layout")
                action->trigger();
        m_user.settle();
        QObject counter;
        int shown = 0;
        QObject::connect(&m_user.find<ViewportPanel>(), &ViewportPanel::frameShown, &counter, [&] { ++shown; });
        m_user.bench.cursor().setLooping(true);
        m_user.bench.cursor().setRunning(true);
        QTRY_VERIFY_WITH_TIMEOUT(shown >= frames, 600'000);
        m_user.bench.cursor().setRunning(false);
        QTest::qWait(500);
        QCoreApplication::sendPostedEvents(nullptr, QEvent::DeferredDelete);
    }

    std::size_t edits = 0;
    std::size_t saves = 0;

private:
    std::size_t below(std::size_t count) { return m_chance() % count; }
    double share() { return static_cast<double>(below(1001)) / 1000; }
    template <class List>
    typename List::value_type anyOf(const List& list) {
        return list[static_cast<int>(below(list.size()))];
    }

    /// A question gets any answer, and any other dialog is closed.
    void answerDialogs() {
        m_user.willHandle([this](QDialog& dialog) {
            answerDialogs();
            auto* box = qobject_cast<QMessageBox*>(&dialog);
            QAbstractButton* button = box ? anyOf(box->buttons()) : nullptr;
            if (button && button->text() == "Take the File's")
                m_expected.clear();
            button ? button->click() : dialog.reject();
        });
    }

    void open() { m_user.window.files().open({QString::fromStdString(anyOf(m_files))}); }

    void drag() {
        QList<ValueSlider*> sliders =
            m_user.find<QScrollArea>({}, &m_user.raise("Tunables")).widget()->findChildren<ValueSlider*>();
        if (sliders.empty() || !m_user.dock("Tunables").isVisible())
            return;
        const QPointer<ValueSlider> slider = anyOf(sliders);
        const std::string key = slider->accessibleName().toStdString();
        const double before = m_user.number(key);
        const auto anywhere = [&] { return QPointF(slider->width() * share() * 0.7, 8); };
        for (const QEvent::Type type :
             {QEvent::MouseButtonPress, QEvent::MouseMove, QEvent::MouseMove, QEvent::MouseButtonRelease}) {
            QMouseEvent event(type, anywhere(), {}, Qt::LeftButton, Qt::LeftButton, {});
            QApplication::sendEvent(slider, &event);
        }
        m_expected[key] = m_user.number(key);
        edits += m_expected[key] != before ? 1 : 0;
    }

    /// Going back and then forward again must change nothing.
    void undo() {
        QUndoStack& stack = m_user.bench.document()->undoStack();
        const int top = stack.index();
        stack.setIndex(std::max(top - static_cast<int>(below(4)), 0));
        m_expected.clear();
        const Tuning before = m_user.bench.setup()->tuning;
        if (stack.index() == top || below(2) == 0)
            return;
        stack.redo();
        stack.undo();
        if (!m_isRewritten && !std::ranges::equal(before.settings(), m_user.bench.setup()->tuning.settings(), {},
                                                  &Setting::value, &Setting::value))
            m_complaint = "a redo and an undo changed a value";
    }

    void scrub() {
        auto& track = m_user.find<TimelineTrack>();
        QTest::mouseClick(&track, Qt::LeftButton, {}, QPoint(1 + static_cast<int>(track.width() * share()), 12));
    }

    void save() {
        const Setup before = *m_user.bench.setup();
        if (!m_user.window.files().save() || m_user.bench.document()->diskProblem())
            return;
        ++saves;
        const Setup read = setupOf(before.opening.file, {.preset = before.preset});
        for (const auto& [key, value] : m_expected)
            if (!sameValue(read.tuning.at(key).value, Value(value)))
                m_complaint = key + " was not saved";
    }

    /// Another program breaks a tuning file, or adds a comment, or changes a value.
    void rewrite() {
        const Setup setup = *m_user.bench.setup();
        if (setup.scene.tuning.empty())
            return overwrite(m_scratch.path("lap.csv"),
                             contentOf(m_scratch.path("lap.csv")) + std::to_string(++m_rows) + ",1,2,3,4\n");
        const std::string file = setup.scene.tuning.front().text;
        const std::string text = contentOf(file);
        if (below(2) == 0) {
            overwrite(file, below(2) == 0 ? "" : text + "\n  broken: [");
            QTest::qWait(static_cast<int>(below(150)));
            return overwrite(file, text + "# Saved again.\n");
        }
        const Setting setting = anyOf(setup.tuning.settings());
        m_expected.erase(setting.about.key);
        m_isRewritten = true;
        runShakedown({"set", file, setting.about.key + "=" + valueText(setting.about.defaultValue)});
        QTest::qWait(700); // Until it has been seen, a drag of that key could not know of it.
    }

    void study() {
        const Setup* setup = m_user.bench.setup();
        const std::vector<Variation> all = study::everyTunableOf(*setup, false);
        if (all.empty())
            return;
        Studies& studies = m_user.bench.studies();
        const auto sweep = studies.sweep().result;
        if (sweep && !sweep->rows.empty() && below(2) == 0) {
            const auto row = anyOf(sweep->rows);
            m_user.bench.openRun(row);
            if (below(3) == 0) {
                m_expected.clear();
                m_user.bench.adopt(*row, "adopt");
            }
        } else if (below(2) == 0) {
            studies.startSweep({.vary = {anyOf(all), anyOf(all)}, .seeds = 1 + below(3), .sample = below(2) * 40});
        } else if (const Outcome* outcome = m_user.bench.outcome();
                   outcome && !outcome->run.metrics.empty() && below(2) == 0) {
            const std::string metric = anyOf(outcome->run.metrics).name;
            below(2) == 0 ? studies.startRanking({metric, {anyOf(all)}})
                          : studies.startFit({.vary = {anyOf(all)}, .targets = {{metric, "-12345"}}});
        } else {
            studies.startRanges({anyOf(all)}, 1);
        }
    }

    /// Any of the menus', but for those that leave the test's own files or port, or change values behind its back.
    void command() {
        static const QRegularExpression barred("Quit|Listen|Undo|Redo|Safe Ranges|Commands");
        QList<QAction*> actions;
        for (const QAction* menu : m_user.window.menuBar()->actions())
            std::ranges::copy_if(menu->menu()->actions(), std::back_inserter(actions), [](const QAction* action) {
                return action->isEnabled() && action->isVisible() && !action->isSeparator() && !action->menu() &&
                       !action->text().contains(barred);
            });
        anyOf(actions)->trigger();
    }

    void look() {
        QDockWidget* dock = anyOf(m_user.window.findChildren<QDockWidget*>());
        if (dock->toggleViewAction()->isEnabled()) {
            dock->show();
            dock->raise();
        }
    }

    /// A click somewhere on a panel that only shows things.
    void poke() {
        QWidget& panel = m_user.dock(
            anyOf(QStringList{"Plots", "Profile", "Checks", "Tables", "Frames", "XY", "Channels", "Metrics"}));
        const QPoint at(static_cast<int>(panel.width() * share()), static_cast<int>(panel.height() * share()));
        if (QWidget* target = panel.isVisible() ? panel.childAt(at) : nullptr;
            target && !qobject_cast<QComboBox*>(target))
            QTest::mouseClick(target, Qt::LeftButton, {}, target->mapFrom(&panel, at));
    }

    void cancel() {
        m_user.bench.studies().cancel();
        m_user.bench.launches().cancel();
        m_user.bench.runs().job().cancel();
    }

    void preset() {
        const std::vector<Preset> presets = m_user.bench.setup()->scene.presets;
        m_expected.clear();
        m_isRewritten = true; // An undo under another preset shows other values.
        std::ignore =
            m_user.bench.document()->choosePreset(presets.empty() || below(2) == 0 ? "" : anyOf(presets).name);
    }

    Scratch m_scratch;
    std::list<Scratch> m_untouched;
    std::mt19937 m_chance;
    Texts m_files;
    std::map<std::string, double> m_expected;
    std::string m_complaint;
    QPointer<Document> m_document;
    bool m_isRewritten = false;
    int m_rows = 2;
    User m_user;
};

class RandomUserTest : public QObject {
    Q_OBJECT

    static QByteArray memoryInUse() {
        QFile status("/proc/self/status");
        status.open(QIODevice::ReadOnly);
        return QRegularExpression("VmRSS:\\s*(.*)").match(status.readAll()).captured(1).toUtf8();
    }

private slots:
    /// `SHAKEDOWN_MINUTES` keeps it going for that long, and `SHAKEDOWN_SEED` picks another user.
    void nothingCrashesAndNoEditIsLost() {
        const QDeadlineTimer end(std::chrono::minutes(qEnvironmentVariableIntValue("SHAKEDOWN_MINUTES")));
        RandomUser user(qEnvironmentVariableIntValue("SHAKEDOWN_SEED"));
        for (int step = 1; step <= 250 || !end.hasExpired(); ++step) {
            const std::string lost = user.act();
            QVERIFY2(lost.empty(), ("at step " + std::to_string(step) + ", " + lost).c_str());
            if (step % 2000 != 0)
                continue;
            user.rest();
            qInfo("step %d: %zu edits, %zu saves, %s resident, %zu kB allocated", step, user.edits, user.saves,
                  memoryInUse().data(), (mallinfo2().uordblks + mallinfo2().hblkhd) / 1024);
        }
        QVERIFY(user.edits > 10);
        QVERIFY(user.saves > 0);
    }
};

SHAKEDOWN_SUITE(RandomUserTest)

} // namespace shakedown::testing

#include "random_user_test.moc"
