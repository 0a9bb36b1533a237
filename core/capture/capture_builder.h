#pragma once

#include "core/base/numbers.h"
#include "core/capture/capture.h"
#include "core/capture/coordinate_system.h"

namespace shakedown {

/// What a scene says of a capture's coordinates.
struct CapturePlacing {
    UpAxis up = UpAxis::Guess;
    std::optional<double> scale;         ///< Metres in a unit, in place of what the file says.
    std::optional<glm::dmat4> transform; ///< Into the game, whose coordinates then stand for the file's.

    std::string crs;      ///< Its coordinate system, in place of what the file says.
    std::string encoding; ///< Of a text.
    bool operator==(const CapturePlacing&) const = default;
};

/// Takes a file's points in its order, and keeps each as a float about an origin near them.
class CaptureBuilder {
public:
    static constexpr std::uint32_t noColour = UINT32_MAX;

    CaptureBuilder(std::string file, const CapturePlacing& placing);

    [[nodiscard]] const std::string& file() const { return m_capture.file; }
    /// Refuses more than the limit.
    void expect(std::size_t count);
    /// One that is not finite is left out.
    void add(const glm::dvec3& point, std::uint32_t colour = noColour);
    /// One that is no surface.
    void skip() { ++m_count; }
    /// Any more are not the file's own.
    void endOwnPoints() { m_capture.pointsInFile = m_count; }
    void note(std::string message) { m_capture.notices.push_back({{file()}, std::move(message)}); }
    [[nodiscard]] std::vector<Diagnostic>& notices() { return m_capture.notices; }
    [[nodiscard]] const CapturePlacing& placing() const { return m_placing; }

    // What the file says of itself, before its first point. The scene overrules it.
    /// How sure a format is of its up axis.
    enum class UpClaim {
        Usual,   ///< Many files of it are otherwise.
        Defined, ///< Only strong evidence in the points overrules it.
        Certain,
    };
    void declareUp(UpAxis up, UpClaim claim);
    void declareSystem(CoordinateSystem system);

    /// Refuses one with no points.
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
    double m_heightFactor = 1; ///< Turns a height into the unit of the level coordinates.
    UpAxis m_declaredUp = UpAxis::Guess;
    UpClaim m_upClaim = UpClaim::Usual;
    std::vector<FilePoint> m_first; ///< Until there are enough to tell where the scan lies.
    bool m_isSettled = false;
    bool m_movesPoints = false;
    std::size_t m_count = 0;
    std::size_t m_nonFinite = 0;
};

std::uint32_t packedColour(const glm::dvec3& levels);

} // namespace shakedown
