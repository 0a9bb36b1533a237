#include "tests/app/window/user.h"

#include "panels/tunables/tunable_row.h"
#include "panels/tunables/tunables_panel.h"
#include "panels/tunables/value_slider.h"

#include <QtWidgets>

#include <QTest>

namespace shakedown::testing {

User::User(bool keepSettings) {
    if (!keepSettings)
        QSettings().clear();
    window.resize(1600, 950);
    window.show();
    window.activateWindow();
    QVERIFY(QTest::qWaitForWindowActive(&window));
    QObject::connect(&m_watch, &QTimer::timeout, [this] { answerDialog(); });
    m_watch.start(20);
}

void User::answerDialog() {
    auto* dialog = qobject_cast<QDialog*>(QApplication::activeModalWidget());
    if (!dialog)
        return;
    if (m_handle) {
        std::exchange(m_handle, {})(*dialog);
        return window.activateWindow();
    }
    if (m_replies.isEmpty()) {
        QTest::qFail(qPrintable("an unexpected dialog: " + dialog->windowTitle()), __FILE__, __LINE__);
        return dialog->reject();
    }
    const QString reply = m_replies.takeFirst();
    if (auto* box = qobject_cast<QMessageBox*>(dialog)) {
        m_asked += box->text();
        for (QAbstractButton* button : box->buttons())
            if (button->text() == reply)
                QTest::mouseClick(button, Qt::LeftButton);
    } else {
        auto& field = find<QLineEdit>(qobject_cast<QFileDialog*>(dialog) ? "fileNameEdit" : QString(), dialog);
        field.setText(reply);
        QTest::keyClick(&field, Qt::Key_Return);
    }
    window.activateWindow(); // There is no window manager to do it.
}

QWidget& User::raise(const QString& title) const {
    find<QDockWidget>(title).raise();
    QCoreApplication::processEvents();
    return dock(title);
}

void User::drop(const Texts& files) {
    QMimeData data;
    QList<QUrl> urls;
    for (const std::string& file : files)
        urls << QUrl::fromLocalFile(QString::fromStdString(file));
    data.setUrls(urls);
    QDragEnterEvent enter({400, 300}, Qt::CopyAction, &data, Qt::LeftButton, {});
    QDropEvent release({400, 300}, Qt::CopyAction, &data, Qt::LeftButton, {});
    QApplication::sendEvent(&window, &enter);
    QApplication::sendEvent(&window, &release);
    QCoreApplication::processEvents(); // The window opens the files once the drop has ended.
    bench.opening().finish();
    find<TunablesPanel>().makeRows();
    bench.runs().finish();
    bench.cursor().setRunning(false);
    bench.cursor().seek(0);
    QCoreApplication::processEvents();
}

const Outcome& User::settle() {
    bench.opening().finish();
    bench.runs().finish();
    QCoreApplication::processEvents();
    return *bench.outcome();
}

void User::click(const QString& button) const {
    QTest::mouseClick(&find<QAbstractButton>(button), Qt::LeftButton);
}

void User::press(Qt::Key key, Qt::KeyboardModifiers modifiers) const {
    QVERIFY(QTest::qWaitFor([this] { return window.isActiveWindow(); }));
    QTest::keyClick(window.windowHandle(), key, modifiers);
}

QWidget& User::row(const QString& key) const {
    find<TunablesPanel>().makeRows();
    auto& scroll = find<QScrollArea>({}, &raise("Tunables"));
    auto& found = find<TunableRow>(key, scroll.widget());
    scroll.ensureWidgetVisible(&found);
    return found;
}

void User::dragSlider(const QString& key, double to) {
    auto& slider = find<ValueSlider>({}, &row(key));
    const QPoint start = slider.mapTo(&window, slider.pointOf(number(key.toStdString())));
    const QPoint end = slider.mapTo(&window, slider.pointOf(to));
    QTest::mousePress(window.windowHandle(), Qt::LeftButton, {}, start);
    for (int step = 1; step <= 8; ++step)
        QTest::mouseMove(window.windowHandle(), start + (end - start) * step / 8, 5);
    QTest::mouseRelease(window.windowHandle(), Qt::LeftButton, {}, end);
    settle();
}

void User::type(const QString& key, const QString& text) const {
    auto& field = find<QLineEdit>({}, &row(key));
    field.setFocus();
    field.selectAll();
    QTest::keyClicks(&field, text);
    QTest::keyClick(&field, Qt::Key_Return);
}

void User::fill(const QString& name, const QString& text, const QObject* within) const {
    auto& field = find<QLineEdit>(name, within);
    field.selectAll();
    QTest::keyClick(&field, Qt::Key_Delete);
    QTest::keyClicks(&field, text);
    if (field.window() == &window)
        QTest::keyClick(&field, Qt::Key_Return);
}

void User::chooseFromMenu(QWidget& widget, QPoint at, const QString& item) {
    QContextMenuEvent event(QContextMenuEvent::Mouse, at, widget.mapToGlobal(at));
    QApplication::sendEvent(&widget, &event);
    auto* menu = qobject_cast<QMenu*>(QApplication::activePopupWidget());
    QVERIFY(menu);
    const QList<QAction*> actions = menu->actions();
    const auto action = std::ranges::find_if(actions, [&](const QAction* it) { return it->text().startsWith(item); });
    QVERIFY2(action != actions.end(), qPrintable(item));
    QTest::mouseClick(menu, Qt::LeftButton, {}, menu->actionGeometry(*action).center());
}

void User::choosePreset(const QString& name) const {
    auto& presets = find<QComboBox>("presets");
    while (presets.currentIndex() != presets.findText(name))
        QTest::keyClick(&presets, presets.currentIndex() < presets.findText(name) ? Qt::Key_Down : Qt::Key_Up);
}

void User::clickRow(const QString& dock, const QString& title) const {
    auto& list = find<QListWidget>({}, &raise(dock));
    QListWidgetItem* item = list.findItems(title, Qt::MatchStartsWith).value(0);
    QVERIFY2(item, qPrintable(title));
    list.scrollToItem(item);
    QTest::mouseClick(list.viewport(), Qt::LeftButton, {}, list.visualItemRect(item).topLeft() + QPoint(60, 8));
}

ReportList::Row User::listed(const QString& dock, const QString& title) const {
    for (const ReportList::Row& row : dynamic_cast<ReportList&>(find<QListWidget>({}, &this->dock(dock))).rows())
        if (row.title.startsWith(title))
            return row;
    return {};
}

} // namespace shakedown::testing
