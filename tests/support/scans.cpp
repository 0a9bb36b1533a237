#include "tests/support/scans.h"

#include "sim/ground/town.h"

namespace shakedown::testing {

Points scanOf(double side, const std::function<double(double x, double z)>& heightAt) {
    Random random(3);
    const int across = static_cast<int>(side * std::sqrt(50));
    Points points;
    for (int i = 0; i < across * across; ++i) {
        const glm::dvec2 at =
            (glm::dvec2(i % across, i / across) + glm::dvec2{random.next(), random.next()}) * side / double(across) -
            side / 2;
        if (const double y = heightAt(at.x, at.y); !std::isnan(y))
            points.emplace_back(at.x, y + random.between(-0.01, 0.01), at.y);
    }
    return points;
}

Points withZUp(Points points, const glm::dvec3& shift) {
    for (glm::dvec3& point : points)
        point = glm::dvec3(point.x, -point.z, point.y) + shift;
    return points;
}

Points scanOfTown(int seed, glm::dvec2 shift) {
    CaptureBuilder builder("town", {});
    ground::Town(seed).scan(builder, 70, shift);
    const auto capture = builder.finish();
    Points points(capture->points.size());
    for (std::size_t i = 0; i < points.size(); ++i)
        points[capture->numbers[i]] = capture->space.toFile(capture->points[i]);
    return points;
}

std::string xyzOf(const Points& points) {
    std::string text;
    for (const glm::dvec3& point : points)
        text += fixedText(point.x, 3) + " " + fixedText(point.y, 3) + " " + fixedText(point.z, 3) + "\n";
    return text;
}

std::string lasOf(const Points& points, int minor, const std::string& record) {
    const bool is14 = minor == 4;
    const std::uint16_t length = is14 ? 36 : 26;
    std::string bytes(is14 ? 375 : (minor == 3 ? 235 : 227), '\0');
    const auto put = [&](std::size_t at, auto value) { bytes.replace(at, sizeof value, bytesOfValue(value)); };
    const glm::dvec3 offset = points.empty() ? glm::dvec3() : glm::round(points.front());
    bytes.replace(0, 4, "LASF");
    put(24, static_cast<std::uint16_t>(1 + 256 * minor));
    put(94, static_cast<std::uint16_t>(bytes.size()));
    put(96, static_cast<std::uint32_t>(bytes.size() + record.size()));
    put(100, static_cast<std::uint32_t>(record.empty() ? 0 : 1));
    put(104, static_cast<std::uint8_t>(is14 ? 7 : 2));
    put(105, length);
    is14 ? put(247, points.size()) : put(107, static_cast<std::uint32_t>(points.size()));
    put(131, glm::dvec3(0.001));
    put(155, offset);
    bytes += record;
    for (const glm::dvec3& point : points)
        bytes.append(bytesOfValue(glm::ivec3(glm::round((point - offset) * 1000.0))))
            .append(length - 18, '\0')
            .append(bytesOfValue(glm::u16vec3(0x1000, 0x8000, 0xff00)));
    return bytes;
}

} // namespace shakedown::testing
