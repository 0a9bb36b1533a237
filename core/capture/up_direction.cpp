#include "core/capture/up_direction.h"

#include "core/base/numbers.h"
#include "core/geometry/plan.h"

namespace shakedown {
namespace {

// These constants were tuned on the sample scans and the generated towns, each with all six up directions.
constexpr std::size_t mostPoints = 60'000;
constexpr std::size_t leastPoints = 500;
constexpr double pointsInColumn = 24;
constexpr float steepestGround = 0.6F;        // Rise over run.
constexpr double leastShareOnGround = 0.12;   // Share of the points. With fewer, the scan is of an object, not ground.
constexpr double leastShareOfColumns = 0.005; // Share that must show a standing object, for the sign to be known.

constexpr std::array<glm::ivec2, 4> sides{{{1, 0}, {-1, 0}, {0, 1}, {0, -1}}};

/// A sample of the points, scaled so that a grid column is 1 wide. `size` is their bounds, ignoring outliers.
struct UpSample {
    std::vector<glm::vec3> points;
    glm::ivec3 size{};
    float leastRise = 0; ///< Least height of an object that counts as standing on the ground.

    UpSample(std::span<const glm::vec3> all, double metres) {
        const std::size_t stride = all.size() / mostPoints + 1;
        for (std::size_t i = 0; i + stride <= all.size(); i += stride) // Jittered, or it could follow a grid's rows.
            points.push_back(all[i + i / stride * 2'654'435'761U / 65'536 % stride]);
        glm::vec3 low{};
        glm::vec3 high{};
        for (int axis = 0; axis < 3; ++axis) {
            std::vector<float> values;
            for (std::size_t i = 0; i < points.size(); i += points.size() / 2000 + 1)
                values.push_back(points[i][axis]);
            std::ranges::sort(values);
            low[axis] = values[values.size() / 100];
            high[axis] = values[values.size() - 1 - values.size() / 100];
        }
        const glm::dvec3 extent = high - low;
        const double longest = std::max({extent.x, extent.y, extent.z, 1e-9});
        const double area = std::max({extent.x * extent.y, extent.x * extent.z, extent.y * extent.z});
        const double width =
            std::max(std::sqrt(area * pointsInColumn / static_cast<double>(points.size())), longest / 300);
        for (glm::vec3& point : points)
            point = (point - low) / static_cast<float>(width);
        size = glm::ivec3(extent / width) + 1;
        leastRise = static_cast<float>(std::max(0.15, std::min(1 / metres, longest / 20) / width));
    }
};

/// The sample, binned into a grid of columns that run along one axis.
class UpColumns {
public:
    UpColumns(const UpSample& sample, int axis)
        : m_sample(sample), m_axis(axis), m_size(sample.size[(axis + 1) % 3], sample.size[(axis + 2) % 3]),
          m_columns(static_cast<std::size_t>(m_size.x) * m_size.y) {
        for (const glm::vec3& point : sample.points)
            if (const auto index = indexOf(cellAt(point)))
                m_columns[*index].add(point[axis]);
        for (const int end : {0, 1})
            considerAsGround(largestSheet(end), end);
    }

    [[nodiscard]] double groundPoints() const { return m_groundPoints; }

    /// Counts the columns in which an object stands on the ground: towards lower coordinates, then towards higher.
    [[nodiscard]] std::array<double, 2> standing() const {
        const float rise = std::max(m_sample.leastRise, 4 * steepestGround);
        const auto isUnderCeiling = [&](glm::ivec2 place) {
            return endAt(place, 1) - endAt(place, 0) > rise && !isUneven(place, 0) && !isUneven(place, 1);
        };
        if (3 * std::ranges::count_if(m_ground, isUnderCeiling) > 2 * std::ssize(m_ground))
            return {}; // A floor and a ceiling look alike.
        std::array<double, 2> counts{};
        for (const glm::ivec2 place : m_ground) {
            const float ground = endAt(place, m_groundEnd);
            std::array<bool, 2> found{};
            for (const glm::ivec2 side : sides) {
                found[0] = found[0] || (endAt(place + side, 0) < ground - rise && endAt(place, 0) > ground - rise);
                found[1] = found[1] || (endAt(place + side, 1) > ground + rise && endAt(place, 1) < ground + rise);
            }
            // An object narrower than a column, such as a tree or a car, makes only the columns' upper ends uneven.
            const std::array<bool, 2> uneven{isUneven(place, 0), isUneven(place, 1)};
            for (const int end : {0, 1})
                counts.at(end) += found.at(end) || (uneven.at(end) && !uneven.at(1 - end)) ? 1 : 0;
        }
        return counts;
    }

    [[nodiscard]] double leastStanding() const {
        return std::max(5.0, leastShareOfColumns * static_cast<double>(m_ground.size()));
    }

private:
    /// A column's ends are its second lowest and second highest points, so one outlier cannot move them.
    struct Column {
        std::array<float, 2> lows{unboundedFloat, unboundedFloat};
        std::array<float, 2> highs{-unboundedFloat, -unboundedFloat};
        int count = 0;

        void add(float height) {
            lows = {std::min(lows[0], height), std::min(lows[1], std::max(lows[0], height))};
            highs = {std::max(highs[0], height), std::max(highs[1], std::min(highs[0], height))};
            ++count;
        }
    };
    static constexpr float unboundedFloat = std::numeric_limits<float>::infinity();

    [[nodiscard]] glm::ivec2 cellAt(const glm::vec3& point) const {
        return cellUnder({point[(m_axis + 1) % 3], point[(m_axis + 2) % 3]});
    }

    [[nodiscard]] std::optional<std::size_t> indexOf(glm::ivec2 place) const {
        const bool isInside = place.x >= 0 && place.y >= 0 && place.x < m_size.x && place.y < m_size.y;
        return isInside ? std::optional<std::size_t>(place.y * m_size.x + place.x) : std::nullopt;
    }

    /// Height of a column's lower (`end` is 0) or upper (1) end. NaN if the column has too few points.
    [[nodiscard]] float endAt(glm::ivec2 place, int end) const {
        const auto index = indexOf(place);
        if (!index || m_columns[*index].count < 4)
            return static_cast<float>(missing);
        return end == 0 ? m_columns[*index].lows[1] : m_columns[*index].highs[1];
    }

    [[nodiscard]] bool isUneven(glm::ivec2 place, int end) const {
        const auto bend = [&](glm::ivec2 side) {
            return std::abs(endAt(place, end) - (endAt(place + side, end) + endAt(place - side, end)) / 2);
        };
        return bend({1, 0}) > m_sample.leastRise && bend({0, 1}) > m_sample.leastRise;
    }

    /// The largest connected set of columns whose ends join without a step.
    [[nodiscard]] std::vector<glm::ivec2> largestSheet(int end) const {
        std::vector<bool> isTaken(m_columns.size());
        std::vector<glm::ivec2> largest;
        for (int start = 0; start < std::ssize(m_columns); ++start) {
            if (isTaken[start] || m_columns[start].count < 4)
                continue;
            isTaken[start] = true;
            std::vector<glm::ivec2> sheet{{start % m_size.x, start / m_size.x}};
            for (std::size_t next = 0; next < sheet.size(); ++next) {
                for (const glm::ivec2 side : sides) {
                    const glm::ivec2 place = sheet[next] + side;
                    if (std::abs(endAt(place, end) - endAt(sheet[next], end)) < steepestGround &&
                        !isTaken[*indexOf(place)]) {
                        isTaken[*indexOf(place)] = true;
                        sheet.push_back(place);
                    }
                }
            }
            if (sheet.size() > largest.size())
                largest = std::move(sheet);
        }
        return largest;
    }

    /// Takes `sheet` as the ground if it has the most points so far. A scan's cut side is smooth too, but has few.
    void considerAsGround(std::vector<glm::ivec2> sheet, int end) {
        std::vector<float> heights(m_columns.size(), unboundedFloat);
        for (const glm::ivec2 place : sheet)
            heights[*indexOf(place)] = endAt(place, end);
        constexpr std::size_t stride = 5; // Estimating a share needs fewer points than building the columns.
        double count = 0;
        for (std::size_t i = 0; i < m_sample.points.size(); i += stride) {
            const glm::vec3& point = m_sample.points[i];
            const auto index = indexOf(cellAt(point));
            count += index && std::abs(point[m_axis] - heights[*index]) < steepestGround / 2 ? stride : 0;
        }
        if (count <= m_groundPoints)
            return;
        m_groundPoints = count;
        m_ground = std::move(sheet);
        m_groundEnd = end;
    }

    const UpSample& m_sample;
    int m_axis;
    glm::ivec2 m_size;
    std::vector<Column> m_columns;
    std::vector<glm::ivec2> m_ground;
    int m_groundEnd = 0;
    double m_groundPoints = 0;
};

} // namespace

UpDirection findUpDirection(std::span<const glm::vec3> points, double metres, UpAxis usual, double margin) {
    if (points.size() < leastPoints)
        return {usual};
    const UpSample sample(points, metres);
    const std::array columns{UpColumns(sample, 0), UpColumns(sample, 1), UpColumns(sample, 2)};
    const Space usualSpace{.up = usual};
    auto axis = std::ranges::max_element(columns, {}, &UpColumns::groundPoints) - columns.begin();
    if (columns.at(axis).groundPoints() < leastShareOnGround * static_cast<double>(sample.points.size()))
        return {usual};
    if (columns.at(axis).groundPoints() <= margin * columns.at(usualSpace.heightAxis()).groundPoints())
        axis = usualSpace.heightAxis();
    const auto [below, above] = columns.at(axis).standing();
    const double least = columns.at(axis).leastStanding();
    const bool isSignShown = std::max(below, above) > std::max(least, margin * std::min(below, above));
    if (!isSignShown && axis == usualSpace.heightAxis())
        return {usual};
    using enum UpAxis;
    return {(isSignShown && below > above ? std::array{MinusX, MinusY, MinusZ} : std::array{X, Y, Z}).at(axis),
            isSignShown};
}

} // namespace shakedown
