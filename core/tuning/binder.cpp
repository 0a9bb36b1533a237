#include "core/tuning/binder.h"

#include <algorithm>

namespace shakedown {

void Binder::number(double& field, const char* key, double byDefault, const Scale& scale, const char* meaning) {
    field = std::get<double>(bind(key, Tunable::Type::Number, byDefault, scale, meaning));
}

void Binder::integer(int& field, const char* key, int byDefault, const Scale& scale, const char* meaning) {
    const Value value = bind(key, Tunable::Type::Integer, static_cast<double>(byDefault), scale, meaning);
    field = static_cast<int>(std::get<double>(value));
}

void Binder::numbers(Numbers& field, const char* key, const Numbers& byDefault, const Scale& scale,
                     const char* meaning) {
    field = std::get<Numbers>(bind(key, Tunable::Type::NumberList, byDefault, scale, meaning));
}

void Binder::toggle(bool& field, const char* key, bool byDefault, const char* meaning) {
    field = std::get<bool>(bind(key, Tunable::Type::Switch, byDefault, {}, meaning));
}

int Binder::choiceIndex(const char* key, const Texts& names, const char* meaning) {
    const Value value = bind(key, Tunable::Type::Choice, names.front(), {}, meaning);
    if (!m_tuning)
        m_tunables.back().choices = names;
    return static_cast<int>(std::ranges::find(names, std::get<std::string>(value)) - names.begin());
}

Value Binder::bind(const char* key, Tunable::Type type, Value byDefault, const Scale& scale, const char* meaning) {
    if (m_tuning)
        return m_tuning->at(key).value;
    m_tunables.push_back({key, type, byDefault, scale.limits, scale.slider, scale.step, scale.unit, meaning});
    return byDefault;
}

} // namespace shakedown
