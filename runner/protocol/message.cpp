#include "runner/protocol/message.h"

#include "core/base/limits.h"
#include "core/base/numbers.h"
#include "core/base/text.h"

namespace shakedown::game {
namespace {

[[noreturn]] void refuseField(const char* key, const std::string& wanted) {
    throw BadMessage(inQuotes(key) + " must be " + wanted);
}

} // namespace

Message parseMessage(std::string_view line) {
    Message message = Message::parse(line, nullptr, false);
    if (!message.is_object())
        throw BadMessage("it is not a JSON object");
    return message;
}

const Message* fieldOf(const Message& message, const char* key) {
    const auto field = message.find(key);
    return field == message.end() || field->is_null() ? nullptr : &*field;
}

double numberIn(const Message& message, const char* key, std::optional<double> fallback) {
    const Message* field = fieldOf(message, key);
    if (field ? !field->is_number() && !field->is_boolean() : !fallback)
        refuseField(key, "a number");
    if (field && field->is_boolean())
        return field->get<bool>() ? 1 : 0;
    return field ? field->get<double>() : *fallback;
}

std::string textIn(const Message& message, const char* key, const char* fallback) {
    constexpr std::size_t longest = 4000;
    const Message* field = fieldOf(message, key);
    if (field ? !field->is_string() || field->get_ref<const std::string&>().size() > longest : !fallback)
        refuseField(key, "text of at most " + counted(longest, "byte"));
    return field ? field->get<std::string>() : fallback;
}

std::string nameOf(const Message& text) {
    constexpr std::size_t longest = 200;
    const auto* name = text.get_ptr<const std::string*>();
    if (!name || name->empty() || name->size() > longest)
        throw BadMessage("a name must be text of 1 to " + counted(longest, "byte"));
    return onOneLine(*name);
}

std::string nameIn(const Message& message, const char* key) {
    if (!fieldOf(message, key))
        refuseField(key, "given");
    return nameOf(*fieldOf(message, key));
}

std::span<const Message> listIn(const Message& message, const char* key, std::size_t most) {
    const Message* field = fieldOf(message, key);
    if (field && (!field->is_array() || field->size() > most))
        refuseField(key, "a list of at most " + counted(most, "item"));
    return field ? std::span(field->get_ref<const Message::array_t&>()) : std::span<const Message>();
}

Numbers numbersIn(const Message& message, const char* key) {
    Numbers numbers;
    for (const Message& item : listIn(message, key, limits::messageBytes)) {
        if (!item.is_number() && !item.is_null())
            refuseField(key, "a list of numbers");
        numbers.push_back(item.is_null() ? missing : item.get<double>());
    }
    return numbers;
}

Texts textsIn(const Message& message, const char* key) {
    Texts texts;
    std::ranges::transform(listIn(message, key, limits::gameNames), std::back_inserter(texts), nameOf);
    return texts;
}

std::vector<glm::dvec3> pointsIn(const Message& message, const char* key) {
    const Numbers numbers = numbersIn(message, key);
    if (numbers.size() % 3 != 0 ||
        !std::ranges::all_of(numbers, [](double number) { return std::abs(number) <= limits::meshCoordinate; }))
        refuseField(key, "finite numbers, three to a point");
    std::vector<glm::dvec3> points;
    for (std::size_t i = 0; i < numbers.size(); i += 3)
        points.emplace_back(numbers[i], numbers[i + 1], numbers[i + 2]);
    return points;
}

glm::dvec3 pointIn(const Message& message, const char* key, std::optional<glm::dvec3> fallback) {
    const std::vector<glm::dvec3> points = pointsIn(message, key);
    if (points.size() > 1 || (points.empty() && !fallback))
        refuseField(key, "three numbers");
    return points.empty() ? *fallback : points.front();
}

Value valueOf(const Message& value) {
    const auto all = [&](auto is) { return value.is_array() && std::all_of(value.begin(), value.end(), is); };
    if (value.is_null())
        return {};
    if (value.is_boolean())
        return value.get<bool>();
    if (value.is_number())
        return value.get<double>();
    if (value.is_string())
        return value.get<std::string>();
    if (all(std::mem_fn(&Message::is_number)))
        return value.get<Numbers>();
    if (all(std::mem_fn(&Message::is_string)))
        return value.get<Texts>();
    throw BadMessage("a value must be a number, a switch, text, or a list of only numbers or only texts");
}

Message messageOf(const Value& value) {
    return std::visit(
        [](const auto& held) {
            if constexpr (std::same_as<decltype(held), const std::monostate&>)
                return Message();
            else
                return Message(held);
        },
        value);
}

std::string lineOf(const Message& message) {
    return message.dump(-1, ' ', false, Message::error_handler_t::replace);
}

} // namespace shakedown::game
