#pragma once

#include "panels/study/study_page.h"

class QScrollArea;

namespace shakedown {

/// Starts a repair, and shows each offer as a card: its diff, what it does to the feel, and buttons to see and apply
/// it.
class RepairPage final : public StudyPage {
    Q_OBJECT

public:
    explicit RepairPage(Workbench& workbench);

    void start() override;

protected:
    void refresh() override;

private:
    QWidget* cardFor(std::size_t number, bool isStale);

    QScrollArea* m_cards;
    std::shared_ptr<const explore::Repair> m_shown;
    bool m_wasStale = false;
};

} // namespace shakedown
