#pragma once

#include "panels/common/icons.h"

#include <QBoxLayout>
#include <QLabel>
#include <QLineEdit>
#include <QToolButton>

// Small pieces that panels share. Those that show a user's text keep it as text, never as markup.
namespace shakedown {

inline QString qt(std::string_view text) {
    return QString::fromUtf8(text.data(), static_cast<qsizetype>(text.size()));
}

constexpr auto runFilter = "Logs, recordings and scenes (*.shake *.csv *.tsv *.txt *.log *.jsonl *.ndjson *.json *.gz "
                           "*.yaml *.yml);;All files (*)";

/// For a tooltip, which Qt would otherwise read as HTML. It wraps.
QString plainTip(const QString& text);
/// For a menu or a button, where `&` would mark a shortcut.
QString plainCaption(QString text);

/// A name under which to keep settings for `file`.
QString fileKey(const std::string& file);

/// `role` picks a style of the theme: `muted`, `error` or `heading`.
QLabel* plainLabel(const QString& text = {}, const char* role = nullptr);
QLabel* wrappingLabel(const QString& text = {}, const char* role = nullptr);
QToolButton* glyphButton(Glyph glyph, const QString& tip);
bool cameByKeyboard(const QFocusEvent& event);
QLineEdit* searchBox(const QString& prompt);
/// Gives `panel` the panels' background and a column to fill.
QVBoxLayout* panelLayout(QWidget* panel, int margin);
void setRole(QWidget* widget, const char* role);

/// One line that ends in … where it does not fit.
class ElidedLabel final : public QLabel {
public:
    explicit ElidedLabel(const QString& text = {}, const char* role = nullptr);
    [[nodiscard]] QSize minimumSizeHint() const override { return {0, QLabel::minimumSizeHint().height()}; }

protected:
    void paintEvent(QPaintEvent* event) override;
};

} // namespace shakedown
