#pragma once

#include "workbench/latest_job.h"

#include <QWidget>

namespace shakedown {

/// A panel that does its work only while it can be seen, and catches up when it comes to the front.
class LazyPanel : public QWidget {
    Q_OBJECT

public:
    void invalidate();
    /// The panel's background job, for work that is too slow for the GUI thread.
    [[nodiscard]] LatestJob& job() { return m_job; }

protected:
    virtual void refresh() = 0;
    void paintEvent(QPaintEvent* event) override;
    void changeEvent(QEvent* event) override;

private:
    bool m_stale = true;
    LatestJob m_job;
};

} // namespace shakedown
