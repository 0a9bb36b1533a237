#pragma once

#include "panels/common/icons.h"

#include <QBoxLayout>
#include <QLabel>
#include <QLineEdit>
#include <QToolButton>

// Small widgets and helpers that panels share. They show a user's text as plain text, never as markup.
namespace shakedown {

inline QString qt(std::string_view text) {
    return QString::fromUtf8(text.data(), static_cast<qsizetype>(text.size()));
}

constexpr auto runFilter = "Logs, recordings and scenes (*.shake *.csv *.tsv *.txt *.log *.jsonl *.ndjson *.json *.gz "
                           "*.yaml *.yml);;All files (*)";

/// Escapes text for a tooltip, which Qt would otherwise read as HTML. The tooltip wraps its lines.
QString plainTip(const QString& text);
/// Escapes text for a menu or a button, where `&` would mark a shortcut.
QString plainCaption(QString text);

/// The key under which the settings for `file` are stored.
QString fileKey(const std::string& file);

/// `role` picks a style of the theme: `muted`, `error` or `heading`.
QLabel* plainLabel(const QString& text = {}, const char* role = nullptr);
QLabel* wrappingLabel(const QString& text = {}, const char* role = nullptr);
QToolButton* glyphButton(Glyph glyph, const QString& tip);
bool cameByKeyboard(const QFocusEvent& event);
QLineEdit* searchBox(const QString& prompt);
/// Gives `panel` the standard panel background, and returns its new vertical layout.
QVBoxLayout* panelLayout(QWidget* panel, int margin);
void setRole(QWidget* widget, const char* role);

/// A one-line label that is cut short with … if its text does not fit.
class ElidedLabel final : public QLabel {
public:
    explicit ElidedLabel(const QString& text = {}, const char* role = nullptr);
    [[nodiscard]] QSize minimumSizeHint() const override { return {0, QLabel::minimumSizeHint().height()}; }

protected:
    void paintEvent(QPaintEvent* event) override;
};

} // namespace shakedown
