#pragma once

#include <QTextBrowser>
#include <map>

namespace shakedown {

/// The manual, read from the installed files.
class Manual final : public QWidget {
    Q_OBJECT

public:
    explicit Manual(QWidget* parent);

    /// `panel` is a dock's title, or empty for the view.
    void openAt(const QString& panel);
    /// For each panel, its page under `docs`, with its heading after a `#`.
    static const std::map<QString, QString>& pages();

private:
    QTextBrowser* m_text;
};

} // namespace shakedown
