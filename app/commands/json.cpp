#include "app/commands/json.h"

#include <cmath>
#include <iostream>

namespace shakedown {

Json jsonOf(double number) {
    if (number == std::floor(number) && std::abs(number) < 0x1p53)
        return static_cast<std::int64_t>(number);
    return number;
}

Json jsonOf(const Value& value) {
    if (const auto* on = std::get_if<bool>(&value))
        return *on;
    if (const auto* number = std::get_if<double>(&value))
        return jsonOf(*number);
    if (const auto* text = std::get_if<std::string>(&value))
        return *text;
    if (const auto* texts = std::get_if<Texts>(&value))
        return *texts;
    if (const auto* numbers = std::get_if<Numbers>(&value)) {
        Json list = Json::array();
        for (const double item : *numbers)
            list.push_back(jsonOf(item));
        return list;
    }
    return nullptr;
}

Json jsonOf(const std::vector<Diagnostic>& notices) {
    Json list = Json::array();
    for (const Diagnostic& notice : notices)
        list.push_back(notice.text());
    return list;
}

void printJson(const Json& json) {
    std::cout << json.dump(-1, ' ', false, Json::error_handler_t::replace) << std::endl;
}

} // namespace shakedown
