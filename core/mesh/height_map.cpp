#include "core/mesh/height_map.h"

#include "core/base/limits.h"
#include "core/base/numbers.h"
#include "core/base/text.h"

#include <png.h>

#include <csetjmp>
#include <cstring>

namespace shakedown {
namespace {

/// Uses libpng's full interface, as the simplified one always applies gamma. libpng reports errors by `longjmp`, so no
/// function here that calls it may hold an object with a destructor.
class PngReader {
public:
    explicit PngReader(std::string_view bytes) : m_rest(bytes) {
        png_set_read_fn(m_png, this, [](png_structp png, png_bytep into, std::size_t count) {
            std::string_view& rest = static_cast<PngReader*>(png_get_io_ptr(png))->m_rest;
            if (count > rest.size())
                png_error(png, "truncated");
            std::memcpy(into, rest.data(), count);
            rest.remove_prefix(count);
        });
    }
    PngReader(const PngReader&) = delete;
    PngReader& operator=(const PngReader&) = delete;
    ~PngReader() { png_destroy_read_struct(&m_png, &m_info, nullptr); }

    /// Asks for 16-bit little-endian levels with no alpha. Returns the channel count, 1 or 3, or 0 for a damaged file.
    int readHeader(GreyImage& image) {
        if (setjmp(png_jmpbuf(m_png)) != 0) // NOLINT(cert-err52-cpp)
            return 0;
        png_read_info(m_png, m_info);
        image.size = glm::ivec2(png_get_image_width(m_png, m_info), png_get_image_height(m_png, m_info));
        image.bits = png_get_bit_depth(m_png, m_info);
        png_set_expand_16(m_png);
        png_set_strip_alpha(m_png);
        png_set_swap(m_png);
        png_set_interlace_handling(m_png);
        png_read_update_info(m_png, m_info);
        return png_get_channels(m_png, m_info);
    }

    bool readRows(std::vector<png_bytep>& rows) {
        if (setjmp(png_jmpbuf(m_png)) != 0) // NOLINT(cert-err52-cpp)
            return false;
        png_read_image(m_png, rows.data());
        return true;
    }

private:
    std::string_view m_rest;
    png_structp m_png = png_create_read_struct(
        PNG_LIBPNG_VER_STRING, nullptr, [](png_structp png, png_const_charp /*message*/) { png_longjmp(png, 1); },
        [](png_structp /*png*/, png_const_charp /*warning*/) {});
    png_infop m_info = png_create_info_struct(m_png);
};

} // namespace

const std::array<HeightMapSettings::Field, 3> HeightMapSettings::fields{{{"size", &HeightMapSettings::size},
                                                                         {"heights", &HeightMapSettings::heights},
                                                                         {"origin", &HeightMapSettings::origin}}};

void HeightMapSettings::overlay(const HeightMapSettings& other) {
    for (const Field& field : fields)
        if (!(other.*field.numbers).empty())
            this->*field.numbers = other.*field.numbers;
}

void HeightMapSettings::requireValid(const SourceLocation& location) const {
    const auto areFinite = [](const Numbers& numbers) {
        return std::ranges::all_of(numbers, [](double value) { return std::abs(value) < limits::meshCoordinate; });
    };
    if (size.size() > 2 || !areFinite(size) || std::ranges::count(size, 0) > 0)
        throw InputError(location,
                         "a height map's size is its width and depth, or one number for both; neither may be 0");
    if (!heights.empty() && (heights.size() != 2 || !areFinite(heights)))
        throw InputError(location,
                         "a height map's heights are two numbers: the height of black, and the height of white");
    if (!origin.empty() && (origin.size() != 2 || !areFinite(origin)))
        throw InputError(location,
                         "a height map's origin is two numbers: the horizontal coordinates of its top left pixel");
}

std::string HeightMapSettings::text() const {
    return *this == HeightMapSettings() ? "" : valueText(size) + valueText(heights) + valueText(origin);
}

bool isPng(std::string_view start) {
    return start.starts_with("\x89PNG");
}

GreyImage readGreyPng(std::string_view bytes, const std::string& file, std::size_t mostPixels) {
    constexpr auto damaged = "this is not a complete PNG; export or copy it again";
    PngReader png(bytes);
    GreyImage image;
    const std::size_t channels = png.readHeader(image);
    const std::size_t pixels = static_cast<std::size_t>(image.size.x) * image.size.y;
    if (channels == 0)
        throw InputError({file}, damaged);
    if (pixels > mostPixels)
        throw InputError({file}, "the image is " + std::to_string(image.size.x) + " by " +
                                     std::to_string(image.size.y) + ", which is over the limit of " +
                                     counted(mostPixels, "pixel") + "; scale it down");
    image.levels.resize(pixels * channels);
    std::vector<png_bytep> rows;
    for (std::size_t at = 0; at < image.levels.size(); at += channels * image.size.x)
        rows.push_back(reinterpret_cast<png_bytep>(&image.levels[at]));
    if (!png.readRows(rows))
        throw InputError({file}, damaged);
    for (std::size_t i = 0; channels == 3 && i < pixels; ++i) {
        if (image.levels[3 * i] != image.levels[3 * i + 1] || image.levels[3 * i] != image.levels[3 * i + 2])
            throw InputError({file}, "this picture is in colour, so it does not say which channel is the height; "
                                     "save the height map as grey");
        image.levels[i] = image.levels[3 * i];
    }
    image.levels.resize(pixels);
    return image;
}

void readHeightMap(std::string_view bytes, const HeightMapSettings& settings, UpAxis up, RawMesh& mesh) {
    const GreyImage image = readGreyPng(bytes, mesh.file, limits::meshTriangles / 2);
    if (!settings.isComplete())
        throw InputError({mesh.file}, "a height map does not say how large it is; give `height_map: {size: [200, 200], "
                                      "heights: [0, 30]}` in the scene, or --map-size 200,200 --map-heights 0,30");
    if (image.size.x < 2 || image.size.y < 2)
        throw InputError({mesh.file}, "a height map needs at least 2 by 2 pixels");
    const Space space{.up = mesh.up = up == UpAxis::Guess ? UpAxis::Y : up};
    const glm::dvec2 size(settings.size.front(), settings.size.back());
    const glm::dvec2 origin =
        settings.origin.empty() ? glm::dvec2() : glm::dvec2(settings.origin[0], settings.origin[1]);
    const bool flips = size.x * size.y * space.rowSign() < 0;
    const std::uint32_t part = mesh.partFor({{"terrain"}});
    const auto width = static_cast<std::uint32_t>(image.size.x);
    for (std::uint32_t i = 0; i < image.levels.size(); ++i) {
        const glm::ivec2 pixel(i % width, i / width);
        mesh.points.push_back(
            space.pointAt(origin + size * glm::dvec2(pixel) / glm::dvec2(image.size - 1),
                          std::lerp(settings.heights[0], settings.heights[1], image.levels[i] / 65535.0)));
        if (pixel.x == 0 || pixel.y == 0)
            continue;
        const std::uint32_t left = flips ? i - width : i - 1;
        const std::uint32_t above = flips ? i - 1 : i - width;
        mesh.triangles.push_back({{i - width - 1, left, above}, part});
        mesh.triangles.push_back({{above, left, i}, part});
    }
    if (image.bits < 16)
        mesh.notices.push_back({{mesh.file},
                                "the height map has " + counted(image.bits, "bit") +
                                    " per pixel, so its heights come in steps of " +
                                    roundedText(std::abs(settings.heights[1] - settings.heights[0]) /
                                                    ((1U << static_cast<unsigned>(image.bits)) - 1),
                                                3)});
}

} // namespace shakedown
