#pragma once

#include "core/base/numbers.h"
#include "core/capture/capture.h"
#include "core/capture/coordinate_system.h"

namespace shakedown {

/// What a scene says of a capture's coordinates.
struct CapturePlacing {
    UpAxis up = UpAxis::Guess;
    std::optional<double> scale;         ///< Metres per unit. Overrides the file.
    std::optional<glm::dmat4> transform; ///< Maps to the game's coordinates, which then replace the file's.

    std::string crs;      ///< The coordinate reference system. Overrides the file.
    std::string encoding; ///< Character encoding, if the capture is a text file.
    bool operator==(const CapturePlacing&) const = default;
};

/// Builds a `Capture` from a file's points, in file order. Points are stored as floats, relative to a nearby origin.
class CaptureBuilder {
public:
    static constexpr std::uint32_t noColour = UINT32_MAX;

    CaptureBuilder(std::string file, const CapturePlacing& placing);

    [[nodiscard]] const std::string& file() const { return m_capture.file; }
    /// Reserves room for `count` points. Refuses a count over `limits::capturePoints`.
    void expect(std::size_t count);
    /// Adds a point, or leaves it out if it is not finite.
    void add(const glm::dvec3& point, std::uint32_t colour = noColour);
    /// Counts a point of the file that is left out because it is not part of a surface.
    void skip() { ++m_count; }
    /// Marks the end of the file's own points. Points added after this are generated.
    void endOwnPoints() { m_capture.pointsInFile = m_count; }
    void note(std::string message) { m_capture.notices.push_back({{file()}, std::move(message)}); }
    [[nodiscard]] std::vector<Diagnostic>& notices() { return m_capture.notices; }
    [[nodiscard]] const CapturePlacing& placing() const { return m_placing; }

    // What the file declares about its coordinates. Call these before the first point. The scene overrides them.
    /// How reliable a file format's up axis is.
    enum class UpClaim {
        Usual,   ///< Many files in this format have another up axis.
        Defined, ///< Only strong evidence in the points overrides the axis.
        Certain,
    };
    void declareUp(UpAxis up, UpClaim claim);
    void declareSystem(CoordinateSystem system);

    /// Refuses a capture with no points.
    std::shared_ptr<const Capture> finish();

private:
    struct FilePoint {
        glm::dvec3 at;
        std::uint32_t colour;
        std::uint32_t number;
    };

    void keep(const glm::dvec3& point, std::uint32_t colour, std::uint32_t number);
    void settle();
    void chooseUnits(const glm::dvec3& middle);
    [[nodiscard]] glm::dvec3 placed(const glm::dvec3& point) const;
    void refuseDegrees() const;
    void chooseUp();

    Capture m_capture;
    CapturePlacing m_placing;
    CoordinateSystem m_system;
    LocalFrame m_frame;
    double m_heightFactor = 1; ///< Converts a height to the unit of the horizontal coordinates.
    UpAxis m_declaredUp = UpAxis::Guess;
    UpClaim m_upClaim = UpClaim::Usual;
    std::vector<FilePoint> m_first; ///< The first points, held until there are enough to choose an origin.
    bool m_isSettled = false;
    bool m_movesPoints = false;
    std::size_t m_count = 0;
    std::size_t m_nonFinite = 0;
};

std::uint32_t packedColour(const glm::dvec3& levels);

} // namespace shakedown
