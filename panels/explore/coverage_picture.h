#pragma once

#include "runner/explore/exploration.h"

#include <QImage>
#include <QTransform>

namespace shakedown {

/// The map of an exploration: the level, the places that the player has reached, and a numbered badge for each finding.
class CoveragePicture {
public:
    /// Shows all the places, or the surroundings of finding `closeUp`. The exploration must outlive it.
    CoveragePicture(const explore::Exploration& exploration, QSizeF size, std::optional<std::size_t> closeUp = {});

    /// The badge of the `chosen` finding gets a ring.
    void paint(QPainter& painter, std::optional<std::size_t> chosen = {}) const;
    /// The finding whose badge is under the pixel.
    [[nodiscard]] std::optional<std::size_t> findingAt(QPointF pixel) const;

private:
    [[nodiscard]] QPointF pixelOf(glm::vec3 point) const;
    void paintLevel(QPainter& painter, bool floors) const;
    void paintPlaces(QPainter& painter) const;
    void paintFindings(QPainter& painter, std::optional<std::size_t> chosen) const;
    void paintLegend(QPainter& painter) const;

    const explore::Exploration& m_exploration;
    QSizeF m_size;
    QTransform m_toPixels;
};

QImage coveragePictureOf(const explore::Exploration& exploration, QSize size, std::optional<std::size_t> closeUp = {});

} // namespace shakedown
