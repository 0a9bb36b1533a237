#include "panels/link/link_panel.h"

#include "core/code/constants.h"
#include "panels/common/icons.h"
#include "panels/common/widgets.h"
#include "runner/setup/overlays.h"

#include <QGridLayout>
#include <QListWidget>
#include <QPushButton>
#include <QScrollArea>

namespace shakedown {
namespace {

QString linkText(const Links::Entry& entry) {
    const game::Link::Status& status = entry.status;
    Texts parts{fixedText(status.time, 1) + " s", status.ending.value_or(status.isPaused ? "paused" : "live")};
    if (status.dropped > 0)
        parts.push_back(counted(status.dropped, "frame") + " dropped");
    if (status.badMessages > 0)
        parts.push_back(counted(status.badMessages, "bad message"));
    return qt(std::to_string(entry.number) + "  " + status.name + ", from " + status.origin + "\n" +
              joined(parts, " · "));
}

} // namespace

LinkPanel::LinkPanel(Workbench& workbench)
    : m_workbench(workbench), m_links(workbench.links()), m_heading(new ElidedLabel({}, "heading")),
      m_warnings(wrappingLabel({}, "muted")), m_runs(new QListWidget), m_own(new QWidget) {
    m_runs->setObjectName("runs");
    m_runs->setHorizontalScrollBarPolicy(Qt::ScrollBarAlwaysOff);
    m_runs->setToolTip("Each connection is a run. Choose one to look at it, and Pin it to compare.");
    m_warnings->setObjectName("warnings");
    connect(m_runs, &QListWidget::currentItemChanged, this, [this](const QListWidgetItem* item) {
        if (item)
            m_links.choose(item->data(Qt::UserRole).toInt());
    });
    m_pause =
        orderButton("Pause", "Pause or resume the game", [](game::Link& link) { link.pause(!link.status().isPaused); });
    m_step = orderButton("Step", "Pause the game, and take one step", [this](game::Link& link) {
        if (!link.status().isPaused)
            link.pause(true);
        link.order(game::stepOrder(1, m_workbench.setup()->scene.rate));
    });
    m_restart = orderButton("Restart", "Start the game again, with the scene's seed", [this](game::Link& link) {
        link.order(game::restartOrder(m_workbench.setup()->scene.seed));
    });
    m_replay = new QPushButton("Replay the Drive Here");
    m_replay->setObjectName(m_replay->text());
    m_replay->setToolTip(
        "Stop listening, and replay the player's inputs since the last restart in the scene's own game");
    connect(m_replay, &QPushButton::clicked, &workbench, &Workbench::replayLinkedDrive);
    (new QGridLayout(m_own))->setContentsMargins({});

    auto* content = new QWidget;
    QVBoxLayout* column = panelLayout(content, 8);
    auto* transport = new QHBoxLayout;
    for (QPushButton* button : {m_pause, m_step, m_restart})
        transport->addWidget(button);
    column->addWidget(m_heading);
    column->addWidget(m_runs);
    column->addLayout(transport);
    for (QWidget* widget : std::initializer_list<QWidget*>{m_own, m_replay, m_warnings})
        column->addWidget(widget);
    column->addStretch();
    auto* scroll = new QScrollArea;
    scroll->setWidget(content);
    // A LazyPanel refreshes when it is painted, so these widgets must not cover it.
    for (QWidget* cover : {content, scroll->viewport()})
        cover->setAutoFillBackground(false);
    scroll->setWidgetResizable(true);
    scroll->setFrameShape(QFrame::NoFrame);
    scroll->setHorizontalScrollBarPolicy(Qt::ScrollBarAlwaysOff);
    panelLayout(this, 0)->addWidget(scroll);
    connect(&m_links, &Links::changed, this, &LazyPanel::invalidate);
    connect(&workbench, &Workbench::documentChanged, this, &LazyPanel::invalidate);
    connect(&workbench, &Workbench::outcomeChanged, this, &LazyPanel::invalidate);
}

void LinkPanel::give(const std::function<void(game::Link&)>& order) {
    if (m_links.current() && m_workbench.setup())
        order(*m_links.current()->link);
    m_links.poll();
}

QPushButton* LinkPanel::orderButton(const QString& text, const QString& tip,
                                    const std::function<void(game::Link&)>& order) {
    auto* button = new QPushButton(plainCaption(text));
    button->setObjectName(text);
    button->setToolTip(plainTip(tip));
    button->setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Fixed);
    connect(button, &QPushButton::clicked, this, [this, order] { give(order); });
    return button;
}

void LinkPanel::listRuns() {
    const QSignalBlocker quiet(m_runs);
    const std::vector<Links::Entry>& entries = m_links.entries();
    while (m_runs->count() > std::ssize(entries))
        delete m_runs->takeItem(0);
    for (int row = 0; row < std::ssize(entries); ++row) {
        const Links::Entry& entry = entries[entries.size() - 1 - row];
        QListWidgetItem* item = row < m_runs->count() ? m_runs->item(row) : new QListWidgetItem(m_runs);
        item->setText(linkText(entry));
        item->setData(Qt::UserRole, entry.number);
        item->setForeground(entry.status.ending ? palette().placeholderText() : palette().text());
        if (&entry == m_links.current() && m_runs->currentItem() != item)
            m_runs->setCurrentItem(item);
    }
    m_runs->setVisible(!entries.empty());
    m_runs->setFixedHeight(std::min(m_runs->count(), 2) * std::max(m_runs->sizeHintForRow(0), 0) + 4);
}

void LinkPanel::offerOwnButtons(const game::Manifest& manifest) {
    Texts offered = manifest.actions;
    for (const InputInfo& input : manifest.inputs)
        offered.push_back(input.name + " " + exactText(input.least) + " " + exactText(input.most));
    if (std::exchange(m_offered, offered) == offered)
        return;
    qDeleteAll(m_own->findChildren<QPushButton*>());
    auto place = [grid = static_cast<QGridLayout*>(m_own->layout()), count = 0](QPushButton* button) mutable {
        grid->addWidget(button, count / 2, count % 2);
        ++count;
    };
    for (const std::string& action : manifest.actions)
        place(orderButton(qt(action), qt("Do " + inQuotes(action) + " in the game"),
                          [action](game::Link& link) { link.act(action); }));
    for (const InputInfo& input : manifest.inputs)
        for (const double value : input.least < 0 ? Numbers{input.least, input.most} : Numbers{input.most}) {
            const std::string text = "Hold " + input.name + (input.least < 0 ? " at " + roundedText(value) : "");
            QPushButton* button = orderButton(
                qt(text), qt("Sends this input to the game while you hold the button down. " + input.meaning),
                [](game::Link&) {});
            const auto hold = [this, name = input.name](double held) {
                give([&](game::Link& link) { link.giveInput(name, held); });
            };
            connect(button, &QPushButton::pressed, this, [=] { hold(value); });
            connect(button, &QPushButton::released, this, [=] { hold(missing); });
            place(button);
        }
}

QString LinkPanel::warnings() const {
    const Setup* setup = m_workbench.setup();
    Texts lines;
    if (!m_links.refusal().empty())
        lines.push_back("Refused " + m_links.refusal() + ".");
    if (const auto problem = setup && setup->traits().isLive && setup->declared.manifest
                                 ? attempt([&] { requireDeclared(*setup); })
                                 : std::nullopt)
        lines.push_back(problem->text());
    if (const Texts keys = setup && setup->traits().isLive ? constantsOutOfReach(*setup) : Texts(); !keys.empty())
        lines.push_back("These constants are not passed to tune(), so the game gets them only when you save: " +
                        someOf(keys) + ".");
    return qt(joined(lines, "\n"));
}

void LinkPanel::refresh() {
    static const game::Manifest none;
    const Links::Entry* entry = m_links.current();
    const game::Manifest& manifest = m_links.manifest() ? *m_links.manifest() : none;
    const bool isLive = entry && !entry->status.ending;
    m_heading->setText(m_links.port() > 0 ? QString("Listening on 127.0.0.1:%1").arg(m_links.port()) : "Not listening");
    listRuns();
    m_pause->setText(isLive && entry->status.isPaused ? "Resume" : "Pause");
    for (const auto& [button, ability] :
         {std::pair(m_pause, "pause"), std::pair(m_step, "step"), std::pair(m_restart, "restart")}) {
        button->setVisible(manifest.offers(ability));
        button->setEnabled(isLive);
    }
    offerOwnButtons(manifest);
    m_own->setEnabled(isLive);
    m_replay->setVisible(m_workbench.canReplayLinkedDrive());
    m_warnings->setText(warnings());
    m_warnings->setVisible(!m_warnings->text().isEmpty());
}

} // namespace shakedown
