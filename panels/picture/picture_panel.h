#pragma once

#include "panels/common/lazy_panel.h"
#include "workbench/workbench.h"

#include <QImage>

namespace shakedown {

/// Shows the game's own picture at the cursor. A replay in the background takes a few pictures a second, for scrubbing,
/// and then the very frame on which the cursor rests.
class PicturePanel final : public LazyPanel {
    Q_OBJECT

public:
    explicit PicturePanel(Workbench& workbench);

    /// The frame whose picture is showing. None if there is no picture yet.
    [[nodiscard]] std::optional<std::size_t> shownRow() const { return m_shownRow; }
    [[nodiscard]] const QImage& image() const { return m_image; }

protected:
    void refresh() override;
    void paintEvent(QPaintEvent* event) override;

private:
    [[nodiscard]] const Run* run() const;
    [[nodiscard]] std::size_t cursorRow() const;
    void showNearest();
    void takeMissing();

    Workbench& m_workbench;
    std::string m_recipe;                      ///< Of the run that the pictures are of.
    std::map<std::size_t, QByteArray> m_jpegs; ///< By frame.
    std::optional<std::size_t> m_shownRow;
    QImage m_image;
    QString m_problem;
    QTimer m_rest;
    bool m_isTakingSeries = false;
};

} // namespace shakedown
