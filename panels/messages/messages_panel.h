#pragma once

#include "panels/checks/report_list.h"

namespace shakedown {

/// The messages that the window has shown, the newest first.
class MessagesPanel final : public QWidget {
    Q_OBJECT

public:
    MessagesPanel();

    void add(const QString& text, bool isFailure);

private:
    ReportList* m_list;
};

} // namespace shakedown
