#pragma once

#include "core/recording/packing.h"

#include <cstring>
#include <utility>

// Converts plain structs to little-endian bytes and back. A struct lists its fields once, in an overload of
// `bytesOf(it, bytes)`. It is stored after its length, so a field may be added at its end: when an older file is read,
// that field keeps its default. `Self` derives from each class, and may handle some types in its own `operator()`.
namespace shakedown {

template <class Self>
struct BytesWriter {
    std::string bytes;

    template <class T>
    void operator()(const T& it) {
        Self& self = static_cast<Self&>(*this);
        if constexpr (std::is_trivially_copyable_v<T>) {
            bytes.append(reinterpret_cast<const char*>(&it), sizeof it);
        } else if constexpr (std::ranges::range<T>) {
            self(static_cast<std::uint32_t>(it.size()));
            for (const auto& item : it)
                self(item);
        } else {
            self(std::uint32_t{0});
            const std::size_t start = bytes.size();
            bytesOf(const_cast<T&>(it), self);
            const auto length = static_cast<std::uint32_t>(bytes.size() - start);
            std::memcpy(&bytes[start - sizeof length], &length, sizeof length);
        }
    }
};

/// Throws `Damage` if the bytes end too soon.
template <class Self>
struct BytesReader {
    std::string_view rest;

    template <class T>
    T next() {
        T it{};
        static_cast<Self&> (*this)(it);
        return it;
    }

    template <class T>
    void operator()(T& it) {
        Self& self = static_cast<Self&>(*this);
        if constexpr (std::same_as<T, bool>) {
            it = next<char>() != 0;
        } else if constexpr (std::is_trivially_copyable_v<T>) {
            std::memcpy(static_cast<void*>(&it), take(sizeof it).data(), sizeof it);
        } else if constexpr (std::ranges::range<T>) {
            it.clear();
            for (auto count = next<std::uint32_t>(); count > 0; --count)
                it.push_back(next<typename T::value_type>());
        } else {
            const std::string_view part = take(next<std::uint32_t>());
            const std::string_view after = std::exchange(rest, part);
            Field field{self};
            bytesOf(it, field);
            rest = after;
        }
    }

private:
    struct Field {
        Self& reader;

        void operator()(auto& member) const { reader.rest.empty() ? void() : reader(member); }
    };

    std::string_view take(std::size_t count) {
        if (rest.size() < count)
            throw Damage("a part is cut short");
        return std::exchange(rest, rest.substr(count)).substr(0, count);
    }
};

} // namespace shakedown
