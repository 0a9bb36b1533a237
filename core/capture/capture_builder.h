#pragma once

#include "core/base/numbers.h"
#include "core/capture/capture.h"

namespace shakedown {

/// What a scene says of a capture's coordinates.
struct CapturePlacing {
    UpAxis up = UpAxis::Guess;
    double scale = 1;                    ///< Metres in a unit. If it is 1, a file that names its unit has its way.
    std::optional<glm::dmat4> transform; ///< Into the game, whose coordinates then stand for the file's.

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
    /// What the format itself says, where the scene does not.
    void declare(UpAxis up, double scale = 1);

    /// Refuses one with no points.
    std::shared_ptr<const Capture> finish();

private:
    void chooseOrigin();
    void chooseUp();

    Capture m_capture;
    CapturePlacing m_placing;
    std::vector<glm::dvec3> m_first; ///< Until there are enough to choose an origin by.
    bool m_hasOrigin = false;
    std::size_t m_count = 0;
    std::size_t m_nonFinite = 0;
};

std::uint32_t packedColour(const glm::dvec3& levels);

} // namespace shakedown
