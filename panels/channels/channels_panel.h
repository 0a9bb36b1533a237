#pragma once

#include "workbench/workbench.h"

#include <QLineEdit>
#include <QTreeWidget>

namespace shakedown {

/// The type of a drag that carries a channel's name, as UTF-8.
constexpr auto channelMimeType = "application/x-shakedown-channel";

/// Every channel with its value at the cursor. Drag one onto a plot, or double-click it for a plot of its own.
class ChannelsPanel final : public QWidget {
    Q_OBJECT

public:
    explicit ChannelsPanel(Workbench& workbench);

signals:
    void plotWanted(const std::string& channel);

protected:
    void showEvent(QShowEvent* event) override;
    void paintEvent(QPaintEvent* event) override;

private:
    void follow();
    void showValues();

    Workbench& m_workbench;
    QLineEdit* m_search;
    QTreeWidget* m_list;
    QStringList m_listed;
};

} // namespace shakedown
