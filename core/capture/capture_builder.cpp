#include "core/capture/capture_builder.h"

#include "core/base/limits.h"
#include "core/base/text.h"

namespace shakedown {

namespace {

template <class Points>
double quantileAlong(const Points& points, int axis, double share) {
    Numbers values;
    for (std::size_t i = 0; i < points.size(); i += points.size() / 5000 + 1)
        values.push_back(points[i][axis]);
    const auto rank = values.begin() + static_cast<std::ptrdiff_t>(share * static_cast<double>(values.size()));
    std::ranges::nth_element(values, rank);
    return *rank;
}

} // namespace

std::uint32_t packedColour(const glm::dvec3& levels) {
    const auto byteOf = [](double level) { return level > 0 ? static_cast<std::uint32_t>(std::min(level, 255.0)) : 0; };
    return byteOf(levels.r) << 16U | byteOf(levels.g) << 8U | byteOf(levels.b);
}

CaptureBuilder::CaptureBuilder(std::string file, const CapturePlacing& placing) : m_placing(placing) {
    m_capture.file = std::move(file);
    m_capture.low = glm::dvec3(unbounded);
    m_capture.high = glm::dvec3(-unbounded);
}

void CaptureBuilder::expect(std::size_t count) {
    if (count > limits::capturePoints)
        throw InputError({file()}, "it is past the limit of " + std::to_string(limits::capturePoints / 1'000'000) +
                                       " million points; thin it, or cut it into places");
    m_capture.points.reserve(count);
    m_capture.numbers.reserve(count);
    m_capture.colours.reserve(count);
}

void CaptureBuilder::declare(UpAxis up, double scale) {
    if (m_placing.transform)
        return;
    m_placing.up = m_placing.up == UpAxis::Guess ? up : m_placing.up;
    m_placing.scale = m_placing.scale == 1 ? scale : m_placing.scale;
}

void CaptureBuilder::add(const glm::dvec3& point, std::uint32_t colour) {
    constexpr std::size_t enoughForOrigin = 1000;
    const glm::dvec3 placed = m_placing.transform ? glm::dvec3(*m_placing.transform * glm::dvec4(point, 1)) : point;
    if (++m_count > limits::capturePoints)
        expect(m_count);
    if (!(std::abs(placed.x) + std::abs(placed.y) + std::abs(placed.z) < limits::meshCoordinate)) {
        ++m_nonFinite;
        return;
    }
    m_capture.low = glm::min(m_capture.low, placed);
    m_capture.high = glm::max(m_capture.high, placed);
    m_capture.numbers.push_back(static_cast<std::uint32_t>(m_count - 1));
    if (colour != noColour)
        m_capture.colours.push_back(colour);
    if (m_hasOrigin)
        m_capture.points.emplace_back(placed - m_capture.space.origin);
    else if (m_first.push_back(placed); m_first.size() == enoughForOrigin)
        chooseOrigin();
}

void CaptureBuilder::chooseOrigin() {
    constexpr double round = 64; // m, so that the grids lie on round coordinates.
    for (int axis = 0; axis < 3; ++axis)
        m_capture.space.origin[axis] =
            std::round(quantileAlong(m_first, axis, 0.5) * m_placing.scale / round) * round / m_placing.scale;
    for (const glm::dvec3& point : m_first)
        m_capture.points.emplace_back(point - m_capture.space.origin);
    m_hasOrigin = true;
}

/// A place is much wider than it is high.
void CaptureBuilder::chooseUp() {
    const auto spread = [&](int axis) {
        return quantileAlong(m_capture.points, axis, 0.95) - quantileAlong(m_capture.points, axis, 0.05);
    };
    const double y = spread(1);
    const double z = spread(2);
    const bool guesses = m_placing.up == UpAxis::Guess;
    const bool zIsUp = m_capture.space.zIsUp = guesses ? z < y : m_placing.up == UpAxis::Z;
    const std::string other = zIsUp ? "y" : "z";
    if (guesses)
        note(std::string(zIsUp ? "Z" : "Y") + " is taken as up; if it is not, give `up: " + other +
             "` in the scene, or --up");
    else if (zIsUp ? z > 2 * y : y > 2 * z)
        note("it is " + roundedText((zIsUp ? z : y) * m_placing.scale, 3) + " m high and only " +
             roundedText((zIsUp ? y : z) * m_placing.scale, 3) +
             " m deep, so its up axis seems wrong; give `up: " + other + "` in the scene, or --up " + other);
}

std::shared_ptr<const Capture> CaptureBuilder::finish() {
    if (m_capture.numbers.empty())
        throw InputError({file()}, m_count == 0 ? "the capture has no points; export it again"
                                                : "none of its " + counted(m_count, "point") +
                                                      " is a finite point of a surface; export it again");
    if (!m_hasOrigin)
        chooseOrigin();
    if (m_nonFinite > 0)
        note("left out " + counted(m_nonFinite, "point") + " with a coordinate that is not finite");
    if (m_capture.colours.size() != m_capture.points.size())
        m_capture.colours.clear();
    m_capture.pointsInFile = m_capture.pointsInFile > 0 ? m_capture.pointsInFile : m_count;
    m_capture.space.scale = m_placing.scale;
    chooseUp();
    const Space aboutOrigin{{}, m_placing.scale, m_capture.space.zIsUp};
    for (glm::vec3& point : m_capture.points)
        point = aboutOrigin.fromFile(point);
    m_capture.sort();
    if (m_capture.spacing > 5 && m_capture.points.size() > 1000)
        note("its points are " + roundedText(m_capture.spacing, 2) +
             " m apart or more, so it may not be in metres; if so give `scale: 0.01` for centimetres, or --scale");
    if (const glm::dvec3 size = (m_capture.high - m_capture.low) * m_placing.scale;
        std::max({size.x, size.y, size.z}) < 5)
        note("it is only " + roundedText(std::max({size.x, size.y, size.z}), 2) +
             " m across, which is too small for a car; give its `scale`, or --scale");
    return std::make_shared<const Capture>(std::move(m_capture));
}

} // namespace shakedown
