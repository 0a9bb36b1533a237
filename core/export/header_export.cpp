#include "core/base/text.h"
#include "core/export/export.h"
#include "core/export/export_tree.h"

#include <algorithm>
#include <charconv>
#include <cmath>
#include <set>

// A C++17 header: a namespace for each group, and a constant for each value.
namespace shakedown {
namespace {

/// Whether `name` is a C++ keyword, or a macro of the standard headers that a key might plausibly be named.
bool isReserved(const std::string& name) {
    static const Texts words = split(
        "alignas alignof and and_eq asm auto bitand bitor bool break case catch char char8_t char16_t char32_t class "
        "compl concept const consteval constexpr constinit const_cast continue co_await co_return co_yield decltype "
        "default delete do double dynamic_cast else enum explicit export extern false float for friend goto if inline "
        "int long mutable namespace new noexcept not not_eq nullptr operator or or_eq private protected public "
        "register reinterpret_cast requires return short signed sizeof static static_assert static_cast struct switch "
        "template this thread_local throw true try typedef typeid typename typeof union unsigned using virtual void "
        "volatile wchar_t while xor xor_eq errno linux unix i386 stdin stdout stderr NULL EOF NAN INFINITY BUFSIZ "
        "HUGE_VAL RAND_MAX EDOM ERANGE M_E M_PI M_PI_2 M_PI_4 M_SQRT2 INT_MAX INT_MIN SIZE_MAX PATH_MAX FLT_MAX "
        "FLT_MIN FLT_EPSILON DBL_MAX DBL_MIN DBL_EPSILON BIG_ENDIAN LITTLE_ENDIAN BYTE_ORDER NDEBUG",
        ' ');
    return std::ranges::count(words, name) > 0;
}

std::string identifierFor(const std::string& key) {
    std::string name;
    for (const char c : key) {
        if (isLetter(c) || isDigit(c))
            name += c;
        else if (!name.empty() && name.back() != '_') // C++ reserves leading and doubled underscores.
            name += '_';
    }
    if (name.empty())
        return "key";
    if (isDigit(name.front()))
        return "_" + name;
    return isReserved(name) ? name + "_" : name;
}

/// A different identifier for each child. Keys that are identifiers already keep their names.
Texts identifiersFor(const ExportNode& group) {
    std::set<std::string> taken;
    for (const ExportNode& child : group.children)
        if (identifierFor(child.name) == child.name)
            taken.insert(child.name);
    Texts names;
    for (const ExportNode& child : group.children) {
        const std::string wanted = identifierFor(child.name);
        std::string name = wanted;
        for (int copy = 2; wanted != child.name && !taken.insert(name).second; ++copy)
            name = wanted + (wanted.ends_with('_') ? "" : "_") + std::to_string(copy);
        names.push_back(name);
    }
    return names;
}

/// Uses octal escapes, which give the same bytes whatever source encoding the compiler assumes.
std::string stringLiteral(const std::string& text) {
    std::string literal = "\"";
    for (const char c : text) {
        const auto byte = static_cast<unsigned char>(c);
        if (c == '"' || c == '\\' || (c == '?' && literal.back() == '?'))
            literal += {'\\', c};
        else if (byte < 0x20 || byte >= 0x7f)
            literal += {'\\', static_cast<char>('0' + byte / 64), static_cast<char>('0' + byte / 8 % 8),
                        static_cast<char>('0' + byte % 8)};
        else
            literal += c;
    }
    return literal + '"';
}

std::string doubleLiteral(double value) {
    if (std::isnan(value))
        return "::std::numeric_limits<double>::quiet_NaN()";
    if (std::isinf(value))
        return std::string(value < 0 ? "-" : "") + "::std::numeric_limits<double>::infinity()";
    const std::string text = exactText(value);
    return text.find_first_of(".e") == std::string::npos ? text + ".0" : text;
}

struct Constant {
    std::string type;
    std::string value;
};

template <class Item, class Literal>
Constant arrayConstant(const std::vector<Item>& items, const std::string& type, Literal literal) {
    Texts literals;
    std::ranges::transform(items, std::back_inserter(literals), literal);
    return {"::std::array<" + type + ", " + std::to_string(items.size()) + ">", "{" + joined(literals, ", ") + "}"};
}

template <class Integer>
bool fitsIn(const std::string& digits) {
    Integer ignored = 0;
    return std::from_chars(digits.data(), digits.data() + digits.size(), ignored).ec == std::errc();
}

Constant numberConstant(const Setting& setting, double number) {
    const auto huge = hugeIntegerOf(setting);
    const std::string digits = huge.value_or(exactText(number));
    if ((huge || setting.about.type == Tunable::Type::Integer) && digits.find_first_of(".ein") == std::string::npos) {
        if (fitsIn<int>(digits))
            return {"int", digits};
        if (fitsIn<long long>(digits.substr(number < 0 ? 1 : 0)))
            return {"long long", digits + "LL"};
        if (fitsIn<unsigned long long>(digits))
            return {"unsigned long long", digits + "ULL"};
    }
    return {"double", doubleLiteral(number)};
}

Constant constantOf(const Setting& setting) {
    if (const auto* number = std::get_if<double>(&setting.value))
        return numberConstant(setting, *number);
    if (std::holds_alternative<bool>(setting.value))
        return {"bool", valueText(setting.value)};
    if (const auto* text = std::get_if<std::string>(&setting.value))
        return {"const char*", stringLiteral(*text)};
    if (const auto* numbers = std::get_if<Numbers>(&setting.value))
        return arrayConstant(*numbers, "double", doubleLiteral);
    if (const auto* texts = std::get_if<Texts>(&setting.value))
        return arrayConstant(*texts, "const char*", stringLiteral);
    return {"::std::nullptr_t", "nullptr"};
}

std::string lineComment(const std::string& comment) {
    // A final backslash, or its trigraph, would draw the next line into the comment.
    const bool continues = comment.ends_with('\\') || comment.ends_with("?/");
    return comment.empty() ? "" : "/// " + comment + (continues ? " .\n" : "\n");
}

/// Macros usually start with a capital. `others` lists lower-case POSIX and Windows macros that a key might match.
bool mayBeMacro(const std::string& name) {
    static const Texts others =
        split("near far small interface pascal complex math_errhandling sched_priority st_atime "
              "st_ctime st_mtime sa_handler si_pid si_value si_status h_addr s6_addr",
              ' ');
    return (name.front() >= 'A' && name.front() <= 'Z') || std::ranges::count(others, name) > 0;
}

/// The line `before` + `name` + `after`. Where the game has a macro of that name, the name gains an underscore.
std::string declaration(const std::string& before, const std::string& name, const std::string& after,
                        const Texts& siblings) {
    if (!mayBeMacro(name))
        return before + name + after + "\n";
    std::string spare = name + (name.ends_with('_') ? "key" : "_");
    while (std::ranges::count(siblings, spare) > 0)
        spare += "key";
    return "#ifndef " + name + "\n" + before + name + after + "\n#else\n" + before + spare + after + "\n#endif\n";
}

std::string groupText(const ExportNode& group) {
    const Texts names = identifiersFor(group);
    std::string text;
    for (std::size_t i = 0; i < names.size(); ++i) {
        const ExportNode& child = group.children[i];
        if (names[i] != child.name && !group.isList)
            text += "// The key " + jsonQuoted(child.name) + ".\n";
        if (child.setting) {
            const Constant constant = constantOf(*child.setting);
            text += lineComment(commentOf(*child.setting)) + declaration("inline constexpr " + constant.type + " ",
                                                                         names[i], " = " + constant.value + ";", names);
        } else {
            text += declaration("namespace ", names[i], " {", names) + groupText(child) + "} // namespace " + names[i] +
                    "\n\n";
        }
    }
    return text;
}

} // namespace

std::string headerExportText(const Tuning& tuning) {
    return std::string(exportHeading) + "#pragma once\n\n#include <array>\n#include <cstddef>\n#include <limits>\n\n" +
           "namespace tuning {\n\n" + groupText(exportTreeOf(tuning)) + "} // namespace tuning\n";
}

} // namespace shakedown
