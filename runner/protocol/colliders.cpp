#include "runner/protocol/colliders.h"

#include "core/base/limits.h"
#include "core/base/text.h"
#include "runner/protocol/message.h"

#include <QByteArray>

namespace shakedown::game {
namespace {

using physics::Collider;

/// A list of numbers, or base64 of the same as native `Packed`s.
template <class Packed>
Numbers arrayIn(const Message& message, const char* key) {
    const Message* field = fieldOf(message, key);
    if (!field || !field->is_string())
        return numbersIn(message, key);
    const QByteArray bytes = QByteArray::fromBase64(QByteArray::fromStdString(field->get<std::string>()));
    std::vector<Packed> items(bytes.size() / sizeof(Packed));
    std::copy_n(bytes.data(), items.size() * sizeof(Packed), reinterpret_cast<char*>(items.data()));
    return {items.begin(), items.end()};
}

void readPoints(const Message& shape, Collider& collider) {
    const Numbers numbers = arrayIn<float>(shape, "points");
    if (numbers.size() % 3 != 0)
        throw BadMessage("a shape's 'points' are three numbers each, even in 2D");
    for (std::size_t i = 0; i < numbers.size(); i += 3)
        collider.points.emplace_back(numbers[i], numbers[i + 1], numbers[i + 2]);
    for (const double index : arrayIn<std::uint32_t>(shape, "indices")) {
        if (!(index >= 0 && index < static_cast<double>(collider.points.size())))
            throw BadMessage("an index of a shape is outside its list of points");
        collider.indices.push_back(static_cast<std::uint32_t>(index));
    }
    const bool isSoup = collider.kind == Collider::Kind::Mesh && !fieldOf(shape, "indices");
    for (std::uint32_t i = 0; isSoup && i < collider.points.size(); ++i)
        collider.indices.push_back(i);
    collider.indices.resize(collider.indices.size() / 3 * 3);
}

void readHeights(const Message& shape, Collider& collider) {
    const Numbers heights = arrayIn<float>(shape, "heights");
    const double columns = numberIn(shape, "columns");
    if (!(columns >= 2 && 2 * columns <= static_cast<double>(heights.size())) ||
        heights.size() % static_cast<std::size_t>(columns) != 0)
        throw BadMessage("'heights' must be two or more whole rows of 'columns' numbers");
    collider.columns = static_cast<std::uint32_t>(columns);
    const std::size_t rows = heights.size() / collider.columns;
    for (std::size_t row = 0; row < rows; ++row)
        for (std::size_t column = 0; column < collider.columns; ++column)
            collider.points.emplace_back(collider.size.x * column / (columns - 1), heights[row * columns + column],
                                         collider.size.z * row / (rows - 1));
}

bool isFinite(glm::vec3 point) {
    return glm::all(glm::lessThanEqual(glm::abs(point), glm::vec3(limits::meshCoordinate)));
}

} // namespace

glm::vec3 vectorIn(const Message& message, const char* key, glm::vec3 fallback) {
    const Numbers numbers = numbersIn(message, key);
    if (numbers.size() == 1 || numbers.size() > 3)
        throw BadMessage(inQuotes(key) + " must be two or three numbers");
    return numbers.empty() ? fallback : glm::vec3(numbers[0], numbers[1], numbers.size() == 3 ? numbers[2] : 0);
}

glm::quat turnIn(const Message& message, glm::quat fallback) {
    if (fieldOf(message, "angle"))
        return glm::angleAxis(static_cast<float>(numberIn(message, "angle")), glm::vec3(0, 0, 1));
    const Numbers turn = numbersIn(message, "turn");
    if (!turn.empty() && turn.size() != 4)
        throw BadMessage("'turn' must be a quaternion: x, y, z and w");
    return turn.empty() ? fallback : glm::normalize(glm::quat(turn[3], turn[0], turn[1], turn[2]));
}

Collider colliderIn(const Message& shape, const Message& body, bool isFlat) {
    const Texts& kinds = physics::colliderNames();
    const auto kind = std::ranges::find(kinds, nameIn(shape, "shape"));
    if (kind == kinds.end())
        throw BadMessage("a body's shape is one of " + joined(kinds, ", "));
    const auto option = [&](const char* key, double fallback) {
        return static_cast<std::int64_t>(std::clamp(numberIn(shape, key, numberIn(body, key, fallback)), -1e15, 1e15));
    };
    Collider collider{.kind = static_cast<Collider::Kind>(kind - kinds.begin()),
                      .at = vectorIn(shape, "at", {}),
                      .turn = turnIn(shape, physics::unturned),
                      .size = glm::abs(vectorIn(shape, "size", glm::vec3(2 * numberIn(shape, "radius", 0)))),
                      .group = static_cast<std::uint32_t>(option("group", 1)),
                      .mask = static_cast<std::uint32_t>(option("mask", -1)),
                      .team = static_cast<std::int32_t>(option("team", 0)),
                      .isSensor = option("sensor", 0) != 0,
                      .isOneWay = option("one_way", 0) != 0};
    collider.kind == Collider::Kind::Heights ? readHeights(shape, collider) : readPoints(shape, collider);
    if (collider.kind <= Collider::Kind::Cone && !fieldOf(shape, "size") && !fieldOf(shape, "radius"))
        throw BadMessage("a " + *kind + " needs a 'size'");
    if (collider.kind == Collider::Kind::Hull && !isFlat && collider.indices.empty())
        throw BadMessage("a hull in 3D needs the 'indices' of its triangles");
    if (!isFinite(collider.at) || !isFinite(collider.size) || !std::isfinite(collider.turn.w) ||
        !std::ranges::all_of(collider.points, isFinite))
        throw BadMessage("a shape's numbers must be finite");
    collider.size.z = isFlat ? 0 : collider.size.z;
    return collider;
}

} // namespace shakedown::game
