#pragma once

#include <QFrame>
#include <QLabel>
#include <QTimer>

class QToolButton;

namespace shakedown {

/// A strip of text across the top of the view, hidden while it has nothing to say.
class Banner final : public QFrame {
    Q_OBJECT

public:
    enum class Tone { Notice, Failure };
    enum class Stay { Briefly, UntilClosed, WhileTrue };

    Banner();

    /// An empty text hides it.
    void say(const QString& text, Tone tone, Stay stay);
    [[nodiscard]] QString text() const { return isHidden() ? QString() : m_label->text(); }

signals:
    void said(const QString& text, bool isFailure);
    void historyWanted();

private:
    QLabel* m_label;
    QToolButton* m_history;
    QToolButton* m_close;
    QTimer m_fade;
};

} // namespace shakedown
