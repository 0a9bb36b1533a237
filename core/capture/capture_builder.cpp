#include "core/capture/capture_builder.h"

#include "core/base/limits.h"
#include "core/base/text.h"
#include "core/capture/up_direction.h"

namespace shakedown {

namespace {

bool isWithinLimit(const glm::dvec3& point) {
    return std::abs(point.x) + std::abs(point.y) + std::abs(point.z) < limits::meshCoordinate;
}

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
    if (const auto system = placing.crs.empty() ? std::nullopt : CoordinateSystem::from(placing.crs))
        m_system = *system;
    else if (!placing.crs.empty())
        throw InputError({m_capture.file},
                         "PROJ does not know the `crs` " + inQuotes(placing.crs) + "; give a code such as EPSG:4326");
}

void CaptureBuilder::expect(std::size_t count) {
    if (count > limits::capturePoints)
        throw InputError({file()}, "the capture is over the limit of " +
                                       std::to_string(limits::capturePoints / 1'000'000) +
                                       " million points; downsample it, or split it into several places");
    m_capture.points.reserve(count);
    m_capture.numbers.reserve(count);
    m_capture.colours.reserve(count);
}

void CaptureBuilder::declareUp(UpAxis up, UpClaim claim) {
    m_declaredUp = up;
    m_upClaim = claim;
}

void CaptureBuilder::declareSystem(CoordinateSystem system) {
    if (m_placing.crs.empty())
        m_system = std::move(system);
    else if (m_system.kind == CoordinateSystem::Kind::Unknown) // The scene gave only a vertical system.
        m_system.completeWith(system);
}

void CaptureBuilder::add(const glm::dvec3& point, std::uint32_t colour) {
    constexpr std::size_t enoughToSettle = 1000;
    if (++m_count > limits::capturePoints)
        expect(m_count);
    const auto number = static_cast<std::uint32_t>(m_count - 1);
    if (m_isSettled)
        return keep(point, colour, number);
    if (isWithinLimit(point))
        m_first.push_back({point, colour, number});
    else
        ++m_nonFinite;
    if (m_first.size() == enoughToSettle)
        settle();
}

glm::dvec3 CaptureBuilder::placed(const glm::dvec3& point) const {
    glm::dvec3 result(point.x, point.y, point.z * m_heightFactor);
    if (m_frame.flatten)
        result = m_frame.flatten(result);
    return m_placing.transform ? glm::dvec3(*m_placing.transform * glm::dvec4(result, 1)) : result;
}

void CaptureBuilder::keep(const glm::dvec3& point, std::uint32_t colour, std::uint32_t number) {
    const glm::dvec3 at = m_movesPoints ? placed(point) : point;
    if (!isWithinLimit(at)) {
        ++m_nonFinite;
        return;
    }
    m_capture.low = glm::min(m_capture.low, at);
    m_capture.high = glm::max(m_capture.high, at);
    m_capture.numbers.push_back(number);
    if (colour != noColour)
        m_capture.colours.push_back(colour);
    m_capture.points.emplace_back(at - m_capture.space.origin);
}

void CaptureBuilder::settle() {
    constexpr double round = 64; // Metres. The origin is a multiple of this, so that grids lie on round coordinates.
    const auto middleOf = [&](const auto& position) {
        std::vector<glm::dvec3> points;
        for (const FilePoint& point : m_first)
            points.push_back(isWithinLimit(position(point.at)) ? position(point.at) : glm::dvec3());
        return glm::dvec3(quantileAlong(points, 0, 0.5), quantileAlong(points, 1, 0.5), quantileAlong(points, 2, 0.5));
    };
    chooseUnits(middleOf(std::identity()));
    Space& space = m_capture.space;
    space.origin = glm::round(middleOf([&](const glm::dvec3& at) { return placed(at); }) * space.scale / round) *
                   round / space.scale;
    m_isSettled = true;
    m_movesPoints = m_heightFactor != 1 || m_frame.flatten || m_placing.transform;
    for (const FilePoint& point : m_first)
        keep(point.at, point.colour, point.number);
}

void CaptureBuilder::chooseUnits(const glm::dvec3& middle) {
    const std::string system =
        m_system.name.empty() ? "its header" : "its coordinate system, " + inQuotes(m_system.name) + ",";
    const auto frame = localFrameOf(m_system, middle);
    if (!frame && !m_placing.scale)
        throw InputError(
            {file()},
            system + " is not valid at " + roundedText(middle.x, 9) + ", " + roundedText(middle.y, 9) +
                ", where its points are; give the right `crs` in the scene, or `scale: 1` if they are metres");
    m_frame = frame.value_or(LocalFrame());
    const bool hasUnit = m_system.levelUnit > 0 && !m_frame.flatten;
    const double levelUnit = hasUnit ? m_system.levelUnit : 1;
    const double heightUnit = m_system.heightUnit > 0 ? m_system.heightUnit : levelUnit;
    const double onGround = levelUnit / m_frame.mapScale;
    m_heightFactor = heightUnit / onGround;
    m_capture.space.scale = m_placing.scale.value_or(m_placing.transform ? 1 : onGround);
    if (m_frame.flatten)
        note(system + " is on the globe, so x and y become metres east and north of longitude " +
             roundedText(m_frame.origin.x, 7) + "°, latitude " + roundedText(m_frame.origin.y, 7) + "°");
    if (m_frame.flatten && heightUnit != 1)
        note("its heights are in a unit of " + roundedText(heightUnit, 7) + " m, and become metres");
    else if (onGround != 1 || heightUnit != 1)
        note(system + " gives a unit of " + roundedText(onGround, 7) + " m" +
             (m_heightFactor == 1
                  ? ""
                  : ", and a unit of " + roundedText(heightUnit, 7) + " m for heights, which are converted to match") +
             (m_placing.scale ? "; the scene's `scale` is used instead" : ""));
}

/// Refuses a scan whose x and y seem to be degrees: it is metres high, but only a tiny fraction of a unit wide.
void CaptureBuilder::refuseDegrees() const {
    const glm::dvec3 size = m_capture.high - m_capture.low;
    const double width = std::max(size.x, size.y);
    const bool isOnGlobe = std::abs(m_capture.low.x) <= 360 && std::abs(m_capture.low.y) <= 180 &&
                           std::abs(m_capture.low.x) + std::abs(m_capture.low.y) > 1;
    if (!m_placing.scale && !m_placing.transform && m_system.kind == CoordinateSystem::Kind::Unknown && isOnGlobe &&
        m_capture.points.size() >= 100 && width > 0 && width < 0.2 && (size.z > 20 * width || width < 0.01))
        throw InputError(
            {file()},
            "its x and y span only " + roundedText(width, 2) +
                ", so they seem to be degrees; if x is the "
                "longitude, give `crs: EPSG:4326` in the scene, or --crs; if they are lengths, give its `scale`");
}

void CaptureBuilder::chooseUp() {
    Space& space = m_capture.space;
    const bool isSurveyed = !m_system.definition.empty() && !m_placing.transform;
    const UpAxis declared = m_placing.transform ? UpAxis::Guess : (isSurveyed ? UpAxis::Z : m_declaredUp);
    const auto spread = [&](int axis) {
        return quantileAlong(m_capture.points, axis, 0.95) - quantileAlong(m_capture.points, axis, 0.05);
    };
    const UpAxis flattest = spread(2) < spread(1) ? UpAxis::Z : UpAxis::Y;
    const UpAxis usual = declared == UpAxis::Guess ? flattest : declared;
    const UpClaim claim = isSurveyed ? UpClaim::Certain : (declared == UpAxis::Guess ? UpClaim::Usual : m_upClaim);
    // In a scan that is mostly roofs, the evidence can favour the wrong sign by nearly two to one.
    const double margin = claim == UpClaim::Defined ? 5 : 3;
    const UpDirection found = claim == UpClaim::Certain ? UpDirection{declared, true}
                                                        : findUpDirection(m_capture.points, space.scale, usual, margin);
    space.up = m_placing.up == UpAxis::Guess ? found.up : m_placing.up;
    const Space foundSpace{.up = found.up};
    const std::string name = upAxisName(found.up);
    if (m_placing.up == UpAxis::Guess && (found.up != declared || claim == UpClaim::Usual))
        note(upAxisLabel(found.up) + " is taken as up" +
             (found.isSignShown ? ", because objects stand on that side of the ground" : ", but this is a guess") +
             "; if it is not, give `up` in the scene, or --up: y, z, x, -y, -z or -x");
    else if (space.heightAxis() == foundSpace.heightAxis()
                 ? found.isSignShown && found.up != space.up
                 : spread(space.heightAxis()) > 2 * spread(foundSpace.heightAxis()))
        note("its ground faces " + upAxisLabel(found.up) + ", so its up axis seems wrong; give `up: " + name +
             "` in the scene, or --up " + name);
}

std::shared_ptr<const Capture> CaptureBuilder::finish() {
    if (!m_isSettled && !m_first.empty())
        settle();
    if (m_capture.numbers.empty())
        throw InputError({file()}, m_count == 0
                                       ? "the capture has no points; export it again"
                                       : "none of its " + counted(m_count, "point") +
                                             " is a usable surface point with finite coordinates; export it again");
    refuseDegrees();
    if (m_nonFinite > 0)
        note("left out " + counted(m_nonFinite, "point") + " with a coordinate that is not finite");
    if (m_capture.colours.size() != m_capture.points.size())
        m_capture.colours.clear();
    m_capture.pointsInFile = m_capture.pointsInFile > 0 ? m_capture.pointsInFile : m_count;
    chooseUp();
    const Space aboutOrigin{{}, m_capture.space.scale, m_capture.space.up};
    for (glm::vec3& point : m_capture.points)
        point = aboutOrigin.fromFile(point);
    m_capture.sort();
    if (m_capture.spacing > 5 && m_capture.points.size() > 1000)
        note("its points are " + roundedText(m_capture.spacing, 2) +
             " m apart or more, so the capture may not be in metres; if so give `scale: 0.01` for centimetres, or "
             "--scale");
    if (const glm::dvec3 size = (m_capture.high - m_capture.low) * m_capture.space.scale;
        std::max({size.x, size.y, size.z}) < 5)
        note("the capture is only " + roundedText(std::max({size.x, size.y, size.z}), 2) +
             " m across, which is too small for a car; give its `scale`, or --scale");
    return std::make_shared<const Capture>(std::move(m_capture));
}

} // namespace shakedown
