#pragma once

#include "app/window/main_window.h"
#include "panels/checks/report_list.h"
#include "tests/support/fixtures.h"

#include <QLineEdit>

namespace shakedown::testing {

/// The real window, and a user who works it by mouse and keyboard.
class User {
public:
    /// Without `keepSettings`, none are left from an earlier window.
    explicit User(bool keepSettings = false);

    MainWindow window;
    Workbench& bench = window.workbench();

    /// The widget must exist.
    template <class Widget>
    [[nodiscard]] Widget& find(const QString& name = {}, const QObject* within = nullptr) const {
        auto* found = (within ? within : &window)->findChild<Widget*>(name);
        if (!found)
            qFatal("there is no %s named '%s'", Widget::staticMetaObject.className(), qPrintable(name));
        return *found;
    }
    [[nodiscard]] QWidget& dock(const QString& title) const { return *find<QDockWidget>(title).widget(); }
    /// Brings its tab to the front.
    [[nodiscard]] QWidget& raise(const QString& title) const;

    /// Drops them on the window, waits for the run, and pauses at its start.
    void drop(const Texts& files);
    /// Waits until the run answers the last edit.
    const Outcome& settle();
    void click(const QString& button) const;
    void press(Qt::Key key, Qt::KeyboardModifiers modifiers = {}) const;
    /// Scrolls to the tunable's row.
    [[nodiscard]] QWidget& row(const QString& key) const;
    void dragSlider(const QString& key, double to);
    void type(const QString& key, const QString& text) const;
    /// Replaces the text of the field `name`, and presses Return unless the field is in a dialog.
    void fill(const QString& name, const QString& text, const QObject* within = nullptr) const;
    /// Opens the menu of `widget` at `at`, and chooses the item that starts with `item`.
    static void chooseFromMenu(QWidget& widget, QPoint at, const QString& item);
    void choosePreset(const QString& name) const;
    /// The first in the dock's list whose title starts with `title`.
    void clickRow(const QString& dock, const QString& title) const;
    [[nodiscard]] ReportList::Row listed(const QString& dock, const QString& title) const;
    [[nodiscard]] QString banner(const QString& name) const { return find<Banner>(name).text(); }
    [[nodiscard]] double number(const std::string& key) const {
        return std::get<double>(bench.setup()->tuning.at(key).value);
    }

    /// Queues replies for the dialogs to come: the button to press, or the text to enter.
    void willAnswer(const QStringList& replies) { m_replies << replies; }
    /// For the next dialog, which `handle` works itself.
    void willHandle(std::function<void(QDialog&)> handle) { m_handle = std::move(handle); }
    [[nodiscard]] bool hasAnswered() const { return m_replies.isEmpty(); }
    /// The text of every message box so far.
    [[nodiscard]] std::string asked() const { return m_asked.toStdString(); }

private:
    void answerDialog();

    QStringList m_replies;
    std::function<void(QDialog&)> m_handle;
    QString m_asked;
    QTimer m_watch;
};

} // namespace shakedown::testing
