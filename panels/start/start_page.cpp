#include "panels/start/start_page.h"

#include "panels/common/widgets.h"
#include "workbench/known_files.h"

#include <QDir>
#include <QPushButton>
#include <QScrollArea>

namespace shakedown {
namespace {

QLabel* headingLabel(const QString& text, double larger) {
    QLabel* label = new ElidedLabel(text);
    QFont font = label->font();
    font.setPointSizeF(font.pointSizeF() + larger);
    font.setWeight(QFont::DemiBold);
    label->setFont(font);
    return label;
}

} // namespace

StartPage::StartPage() {
    m_scroll = new QScrollArea; // A long list of recent files must not push the window off a small screen.
    m_scroll->setWidgetResizable(true);
    m_scroll->setWidget(new QWidget);
    new QVBoxLayout(m_scroll->widget());
    auto* whole = new QVBoxLayout(this);
    whole->setContentsMargins({});
    whole->addWidget(m_scroll);
}

void StartPage::addEntry(QVBoxLayout* column, const QString& file, const QString& title, const QString& text) {
    auto* card = new QPushButton;
    card->setObjectName(QFileInfo(file).fileName());
    card->setAccessibleName(title);
    card->setToolTip(plainTip(text));
    card->setFixedHeight(54);
    auto* lines = new QVBoxLayout(card);
    lines->setContentsMargins(12, 7, 12, 7);
    lines->setSpacing(0);
    lines->addWidget(headingLabel(title, 1));
    lines->addWidget(new ElidedLabel(text, "muted"));
    connect(card, &QPushButton::clicked, this, [this, file] { emit chosen(file); });
    column->addWidget(card);
}

void StartPage::showEvent(QShowEvent* /*event*/) {
    if (m_content) {
        m_content->hide();
        m_content->deleteLater();
    }
    m_content = new QWidget;
    m_content->setFixedWidth(620);
    auto* column = new QVBoxLayout(m_content);
    column->addWidget(headingLabel("Shakedown", 18));
    column->addWidget(
        plainLabel("Find the physics bug that no screenshot shows, tune it away, and export the constants.", "muted"));
    column->addSpacing(20);
    column->addWidget(headingLabel("Scenes", 2));
    for (const ShippedScene& scene : shippedScenes())
        addEntry(column, scene.file, scene.title, scene.note.section(". ", 0, 0, QString::SectionIncludeTrailingSep));
    if (const QStringList recent = recentFiles(); !recent.isEmpty()) {
        column->addSpacing(14);
        column->addWidget(headingLabel("Recent", 2));
        for (const QString& file : recent.mid(0, 5))
            addEntry(column, file, QFileInfo(file).dir().dirName() + "/" + QFileInfo(file).fileName(),
                     QDir::toNativeSeparators(QFileInfo(file).path()));
    }
    column->addSpacing(14);
    auto* game = new QPushButton("Open a game…");
    game->setProperty("role", "primary");
    game->setToolTip("Choose the folder of a browser game. It runs as it is");
    connect(game, &QPushButton::clicked, this, &StartPage::gameWanted);
    auto* browse = new QPushButton("Open a file…");
    connect(browse, &QPushButton::clicked, this, &StartPage::browseWanted);
    auto* last = new QHBoxLayout;
    auto* link = new QPushButton("Link your game");
    link->setObjectName(link->text());
    link->setToolTip("Listen for a running game, to tune it live");
    connect(link, &QPushButton::clicked, this, &StartPage::linkWanted);
    for (QPushButton* button : {game, browse, link})
        last->addWidget(button);
    last->addWidget(plainLabel("or drop a game, a log, a track or a scan here.", "muted"), 1);
    column->addLayout(last);
    static_cast<QVBoxLayout*>(m_scroll->widget()->layout())->addWidget(m_content, 0, Qt::AlignCenter);
}

} // namespace shakedown
