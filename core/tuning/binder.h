#pragma once

#include "core/tuning/tuning.h"

namespace shakedown {

/// Ties each field of a simulation's parameters to its description, so that one function both lists the tunables
/// and fills the parameters, and the two cannot drift apart.
class Binder {
public:
    /// This binder gives every field its default, and collects the `tunables()`.
    Binder() = default;
    explicit Binder(const Tuning& tuning) : m_tuning(&tuning) {}

    struct Scale {
        Range limits;
        Range slider;
        double step = 0;
        const char* unit = "";
    };

    void number(double& field, const char* key, double byDefault, const Scale& scale, const char* meaning);
    void integer(int& field, const char* key, int byDefault, const Scale& scale, const char* meaning);
    void numbers(Numbers& field, const char* key, const Numbers& byDefault, const Scale& scale, const char* meaning);
    void toggle(bool& field, const char* key, bool byDefault, const char* meaning);
    /// `names` are in the order of the enumeration, and the first is the default.
    template <class Enum>
    void choice(Enum& field, const char* key, const Texts& names, const char* meaning) {
        field = static_cast<Enum>(choiceIndex(key, names, meaning));
    }

    [[nodiscard]] const std::vector<Tunable>& tunables() const { return m_tunables; }

private:
    Value bind(const char* key, Tunable::Type type, Value byDefault, const Scale& scale, const char* meaning);
    int choiceIndex(const char* key, const Texts& names, const char* meaning);

    const Tuning* m_tuning = nullptr;
    std::vector<Tunable> m_tunables;
};

} // namespace shakedown
