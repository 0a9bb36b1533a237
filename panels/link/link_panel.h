#pragma once

#include "panels/common/lazy_panel.h"
#include "workbench/workbench.h"

class QGridLayout;
class QLabel;
class QListWidget;
class QPushButton;

namespace shakedown {

/// Lists the linked games, and sends commands such as pause and step to the current game.
class LinkPanel final : public LazyPanel {
    Q_OBJECT

public:
    explicit LinkPanel(Workbench& workbench);

protected:
    void refresh() override;

private:
    QPushButton* orderButton(const QString& text, const QString& tip, const std::function<void(game::Link&)>& order);
    void give(const std::function<void(game::Link&)>& order);
    void listRuns();
    void offerOwnButtons(const game::Manifest& manifest);
    [[nodiscard]] QString warnings() const;

    Workbench& m_workbench;
    Links& m_links;
    QLabel* m_heading;
    QLabel* m_warnings;
    QListWidget* m_runs;
    QPushButton *m_pause, *m_step, *m_restart, *m_replay;
    QWidget* m_own; ///< A button for each of the game's actions and inputs.
    Texts m_offered;
};

} // namespace shakedown
