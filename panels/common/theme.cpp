#include "panels/common/theme.h"

#include "panels/common/flat_style.h"

#include <QApplication>
#include <QFontDatabase>

namespace shakedown {
namespace {

// Each @name is a colour of the theme.
constexpr auto styleSheet = R"(
QMainWindow::separator { background: @window; width: 4px; height: 4px; }
QMainWindow::separator:hover { background: @accent; }
QDockWidget { color: @muted; font-weight: 600; }
QDockWidget::title { background: @panel; padding: 5px 10px; }
QDockWidget::close-button, QDockWidget::float-button { border: none; background: transparent; icon-size: 13px; }
QToolBar { background: @window; border: none; spacing: 4px; padding: 3px 6px; }
QToolBar::separator { background: @border; width: 1px; margin: 6px; }
QMenuBar { background: @window; padding: 2px 4px 0; }
QMenuBar::item { padding: 4px 9px; border-radius: 4px; }
QMenuBar::item:selected, QMenu::item:selected { background: @wash; }
QMenu { background: @field; border: 1px solid @border; padding: 4px; }
QMenu::item { padding: 5px 18px 5px 10px; border-radius: 4px; }
QMenu::item:disabled { color: @muted; }
QMenu::separator { height: 1px; background: @border; margin: 4px 6px; }
#completions { background: @field; border: 1px solid @border; }
QToolTip { background: @field; color: @text; border: 1px solid @border; padding: 4px; }
QToolButton { border: 1px solid transparent; border-radius: 5px; padding: 3px 5px; }
QToolButton:hover { background: @border; }
QToolButton:checked { background: @wash; }
QToolButton:focus, QPushButton:focus { border-color: @accent; }
QToolButton::menu-indicator { image: none; }
QPushButton { background: @field; border: 1px solid @border; border-radius: 5px; padding: 5px 12px; }
QPushButton:hover { background: @border; }
QPushButton:disabled { color: @muted; }
QPushButton:default, *[role="primary"] { background: @accent; color: @window; font-weight: 600; border-color: @accent; }
QToolButton[role="primary"] { padding: 3px 14px; }
*[role="primary"]:hover { background: @hover; }
*[role="primary"]:disabled { background: @field; color: @muted; border-color: @border; }
QLineEdit, QPlainTextEdit, QAbstractSpinBox { background: @field; border: 1px solid @border; border-radius: 4px; padding: 2px 4px; }
QLineEdit:focus, QPlainTextEdit:focus, QAbstractSpinBox:focus { border-color: @accent; }
QAbstractItemView { border: none; outline: none; selection-background-color: @wash; selection-color: @text; }
QComboBox QAbstractItemView { border: 1px solid @border; }
QTreeView::item { padding: 2px 0; }
QHeaderView::section { background: @panel; color: @muted; border: none; border-bottom: 1px solid @border; padding: 3px 4px; }
QTabBar { qproperty-drawBase: 0; }
QTabBar::tab { background: @window; color: @muted; padding: 5px 7px; border-bottom: 2px solid transparent; font-weight: 600; }
QTabBar::tab:selected { background: @panel; color: @text; border-bottom-color: @accent; }
QScrollArea { border: none; }
QScrollBar { background: @panel; border: none; }
QScrollBar:vertical { width: 10px; }
QScrollBar:horizontal { height: 10px; }
QScrollBar::handle { background: @border; border-radius: 3px; margin: 2px; min-height: 24px; min-width: 6px; }
QScrollBar::handle:hover { background: @muted; }
QScrollBar::add-line, QScrollBar::sub-line { width: 0; height: 0; }
QScrollBar::add-page, QScrollBar::sub-page { background: none; }
*[role="muted"] { color: @muted; }
*[role="error"] { color: @failure; }
*[role="added"] { color: @success; }
QFrame[role="card"] { border: 1px solid @border; border-radius: 6px; }
*[role="heading"] { font-weight: 600; }
*[role="live"] { color: @success; font-weight: 600; }
QProgressBar { background: @border; border: none; border-radius: 3px; max-height: 6px; }
QProgressBar::chunk { background: @accent; border-radius: 3px; }
QHeaderView { background: @panel; }
QHeaderView::section:vertical { border: none; padding: 0 6px; }
QTableCornerButton::section { background: @panel; border: none; }
QToolButton[role="group"] { font-weight: 600; padding: 5px 0; }
QFrame[role="floating"] { background: @panel; border-radius: 6px; }
QFrame[role="palette"] { background: @panel; border: 1px solid @accent; }
QFrame[role="failure"] { background: @alarm; border-left: 3px solid @failure; }
QFrame[role="notice"] { background: @wash; border-left: 3px solid @accent; }
)";

QPalette paletteOf(const Theme& theme) {
    QPalette palette(theme.field, theme.window);
    for (const auto role : {QPalette::WindowText, QPalette::Text, QPalette::ButtonText, QPalette::ToolTipText}) {
        palette.setColor(role, theme.text);
        palette.setColor(QPalette::Disabled, role, theme.muted);
    }
    palette.setColor(QPalette::Base, theme.panel);
    palette.setColor(QPalette::AlternateBase, theme.field);
    palette.setColor(QPalette::PlaceholderText, theme.muted);
    palette.setColor(QPalette::Link, theme.accent);
    palette.setColor(QPalette::Highlight, theme.accent);
    palette.setColor(QPalette::HighlightedText, theme.window);
    return palette;
}

} // namespace

const Theme& darkTheme() {
    static const Theme theme{true,
                             0x14161a,
                             0x1e2127,
                             0x292d35,
                             0x383e49,
                             0xe0e4eb,
                             0x949cab,
                             0x5cadf2,
                             0xf4605c,
                             0xe9b440,
                             0x4ac78a,
                             {0x56b4e9, 0xe69f00, 0x2fbf93, 0xdb8cba, 0xe3d75a, 0x9d8ff7, 0x9be0dc, 0xaab0bb},
                             {0xff70f0, 0xb0f04a, 0xffffff, 0xc79a6b}};
    return theme;
}

const Theme& lightTheme() {
    static const Theme theme{false,
                             0xeceef1,
                             0xffffff,
                             0xf4f5f7,
                             0xd3d7de,
                             0x1e232b,
                             0x626b79,
                             0x1471c4,
                             0xcf2f2b,
                             0xb07508,
                             0x17824d,
                             {0x0072b2, 0xcc7f00, 0x008f68, 0xb8558e, 0x8f8400, 0x6655d6, 0x2a9aa8, 0x6b7280},
                             {0xc400b4, 0x5a9e00, 0x101010, 0x8a5a2b}};
    return theme;
}

const Theme& currentTheme() {
    return QApplication::palette().window().color().lightness() < 128 ? darkTheme() : lightTheme();
}

QColor withAlpha(QColor colour, int alpha) {
    colour.setAlpha(alpha);
    return colour;
}

void applyTheme(const Theme& theme) {
    if (qApp->styleSheet().isEmpty()) {
        QApplication::setStyle(new FlatStyle);
        if (QFontDatabase::hasFamily("Inter"))
            QApplication::setFont(QFont("Inter", 9));
    }
    QApplication::setPalette(paletteOf(theme));
    const std::initializer_list<std::pair<const char*, QColor>> colours{{"@window", theme.window},
                                                                        {"@panel", theme.panel},
                                                                        {"@field", theme.field},
                                                                        {"@border", theme.border},
                                                                        {"@text", theme.text},
                                                                        {"@muted", theme.muted},
                                                                        {"@accent", theme.accent},
                                                                        {"@failure", theme.failure},
                                                                        {"@success", theme.success},
                                                                        {"@hover", theme.accent.lighter(115)},
                                                                        {"@wash", withAlpha(theme.accent, 50)},
                                                                        {"@alarm", withAlpha(theme.failure, 45)}};
    QString sheet = styleSheet;
    for (const auto& [name, colour] : colours)
        sheet.replace(name, colour.name(QColor::HexArgb));
    qApp->setStyleSheet(sheet);
}

} // namespace shakedown
