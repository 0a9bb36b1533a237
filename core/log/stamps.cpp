#include "core/log/stamps.h"

#include "core/base/text.h"

#include <algorithm>
#include <array>
#include <chrono>
#include <tuple>
#include <utility>

namespace shakedown {
namespace {

constexpr int widestStamp = 36; // Digits.
constexpr int secondsInDay = 86'400;

/// Takes pieces off the front of a text.
class StampScanner {
public:
    explicit StampScanner(std::string_view text) : m_rest(text) {}

    [[nodiscard]] bool done() const { return m_rest.empty(); }
    bool take(std::string_view anyOf) {
        const bool found = !done() && anyOf.find(m_rest.front()) != std::string_view::npos;
        m_rest.remove_prefix(found ? 1 : 0);
        return found;
    }
    std::string_view takeWhile(bool (*fits)(char)) {
        const std::string_view piece(m_rest.begin(), std::ranges::find_if_not(m_rest, fits));
        m_rest.remove_prefix(piece.size());
        return piece;
    }
    /// −1 unless it has from one to `mostDigits` digits.
    int whole(std::size_t mostDigits) {
        const std::string_view digits = takeWhile(isDigit);
        return digits.empty() || digits.size() > mostDigits ? -1 : static_cast<int>(*scaledNumber(digits, 0));
    }
    std::string word() { return lowered(takeWhile(isLetter)); }
    void skipSpace() {
        takeWhile([](char c) { return c == ' ' || !isAscii(c); });
    }

private:
    std::string_view m_rest;
};

/// Without `afterDate`, two fields and a fraction are minutes and seconds.
std::optional<Stamp> scanClock(StampScanner& scan, int exponent, bool afterDate) {
    std::array<int, 3> fields{scan.whole(5), scan.take(":") ? scan.whole(2) : -1, 0};
    const bool hasSeconds = scan.take(":");
    fields[2] = hasSeconds ? scan.whole(2) : 0;
    std::optional<Stamp> fraction = 0;
    if (scan.take(hasSeconds ? ".,:" : ".,")) {
        fraction = scaledNumber("." + std::string(scan.takeWhile(isDigit)), exponent);
        if (!hasSeconds && !afterDate)
            fields = {0, fields[0], fields[1]};
    }
    if (!fraction || std::ranges::min(fields) < 0 || fields[2] > 60 || (hasSeconds && fields[1] > 59))
        return std::nullopt;
    StampScanner ahead = scan;
    ahead.skipSpace();
    if (const std::string half = ahead.word(); half == "am" || half == "pm") {
        fields[0] = fields[0] % 12 + (half == "pm" ? 12 : 0);
        scan = ahead;
    }
    return (Stamp{fields[0]} * 3600 + Stamp{fields[1]} * 60 + fields[2]) * powerOfTen(exponent) + *fraction;
}

/// Seconds east of Greenwich; 0 if no zone is given.
std::optional<int> scanZone(StampScanner& scan) {
    scan.skipSpace();
    if (const std::string name = scan.word(); !name.empty() && name != "z" && name != "utc" && name != "gmt")
        return std::nullopt;
    const bool west = scan.take("-");
    if (!west && !scan.take("+"))
        return 0;
    const int first = scan.whole(4);
    const int minutes =
        scan.take(":") ? first * 60 + scan.whole(2) : (first > 24 ? first / 100 * 60 + first % 100 : first * 60);
    return first < 0 ? std::nullopt : std::optional((west ? -60 : 60) * minutes);
}

/// Of `e-3`; 0 for no text, and none for any other.
std::optional<int> writtenExponent(std::string_view text) {
    StampScanner scan(text);
    if (!scan.take("eE"))
        return scan.done() ? std::optional(0) : std::nullopt;
    const int sign = scan.take("-") ? -1 : 1;
    scan.take("+");
    const int power = scan.whole(3);
    return power >= 0 && scan.done() ? std::optional(sign * power) : std::nullopt;
}

int monthNamed(const std::string& word) {
    constexpr std::string_view months = "jan feb mar apr may jun jul aug sep oct nov dec";
    const std::size_t at = word.size() < 3 ? std::string_view::npos : months.find(word.substr(0, 3));
    return at == std::string_view::npos ? -1 : static_cast<int>(at / 4 + 1);
}

std::optional<Stamp> scanDays(StampScanner& scan, DateOrder order) {
    std::array<int, 3> fields{};
    std::optional<std::size_t> namedMonth;
    for (std::size_t i = 0; i < fields.size(); ++i) {
        if (i > 0 && !scan.take(namedMonth || i == 1 ? "-/., " : "-/."))
            return std::nullopt;
        scan.skipSpace();
        const std::string name = i < 2 ? scan.word() : "";
        namedMonth = name.empty() ? namedMonth : i;
        fields.at(i) = name.empty() ? scan.whole(4) : monthNamed(name);
    }
    if (std::ranges::min(fields) < 0)
        return std::nullopt;
    if (fields[0] > 999)
        std::swap(fields[0], fields[2]);
    else if (namedMonth ? namedMonth == 0 : order == DateOrder::MonthFirst)
        std::swap(fields[0], fields[1]);
    const int year = fields[2] < 100 ? fields[2] + 2000 : fields[2];
    const auto date = std::chrono::year(year) / std::min(fields[1], 99) / std::min(fields[0], 99);
    if (!date.ok() || year < 1000)
        return std::nullopt;
    return std::chrono::sys_days(date).time_since_epoch().count();
}

std::string padded(Stamp number, std::size_t digits) {
    const std::string text = std::to_string(static_cast<long long>(number));
    return std::string(digits - std::min(digits, text.size()), '0') + text;
}

} // namespace

Stamp powerOfTen(int exponent) {
    static constexpr auto powers = [] {
        std::array<Stamp, widestStamp + 1> all{1};
        for (std::size_t i = 1; i < all.size(); ++i)
            all[i] = all[i - 1] * 10;
        return all;
    }();
    return powers.at(static_cast<std::size_t>(exponent));
}

std::optional<Stamp> scaledNumber(std::string_view text, int exponent) {
    const bool negative = text.starts_with('-');
    std::size_t at = negative || text.starts_with('+') ? 1 : 0;
    Stamp number = 0;
    int digits = 0;
    bool any = false;
    for (bool inFraction = false; at < text.size(); ++at) {
        if (isDigit(text[at])) {
            const bool fits = digits < widestStamp - 6;
            number = fits ? number * 10 + (text[at] - '0') : number;
            digits += static_cast<int>(number != 0 && fits);
            exponent += static_cast<int>(!fits) - static_cast<int>(inFraction);
            any = true;
        } else if ((text[at] != '.' && text[at] != ',') || std::exchange(inFraction, true)) {
            break;
        }
    }
    const std::optional<int> power = writtenExponent(text.substr(at));
    exponent += power.value_or(0);
    if (!any || !power || (number != 0 && digits + exponent > widestStamp - 6))
        return std::nullopt;
    if (number == 0 || exponent < -widestStamp)
        return 0;
    number =
        exponent >= 0 ? number * powerOfTen(exponent) : (number + powerOfTen(-exponent) / 2) / powerOfTen(-exponent);
    return negative ? -number : number;
}

std::optional<Stamp> clockStamp(std::string_view text, int exponent) {
    StampScanner scan(text);
    const bool negative = scan.take("-");
    StampScanner ahead = scan; // `1 days 00:00:02`, as pandas writes a duration.
    int days = ahead.whole(5);
    ahead.skipSpace();
    if (days >= 0 && ahead.word().starts_with("day")) {
        ahead.take(",");
        ahead.skipSpace();
        scan = ahead;
    } else {
        days = 0;
    }
    auto stamp = scanClock(scan, exponent, false);
    scan.take("Z");
    if (!stamp || !scan.done())
        return std::nullopt;
    *stamp += Stamp{days} * secondsInDay * powerOfTen(exponent);
    return negative ? -*stamp : *stamp;
}

std::optional<Stamp> dateStamp(std::string_view text, DateOrder order, int exponent) {
    if (text.size() >= 19 && text[10] == '-' && text[13] == '.' &&
        text[16] == '.') { // Unreal's 2024.03.01-12.00.00:020
        std::string plain(text);
        std::tie(plain[10], plain[13], plain[16]) = std::tuple(' ', ':', ':');
        return dateStamp(plain, order, exponent);
    }
    StampScanner scan(text);
    const auto days = scanDays(scan, order);
    if (!days || scan.done())
        return days ? std::optional(*days * secondsInDay * powerOfTen(exponent)) : std::nullopt;
    scan.take("T_,");
    scan.skipSpace();
    const auto time = scanClock(scan, exponent, true);
    const auto zone = scanZone(scan);
    if (!time || !zone || !scan.done())
        return std::nullopt;
    return (*days * secondsInDay - *zone) * powerOfTen(exponent) + *time;
}

std::string stampText(Stamp stamp, int exponent, bool withDate) {
    const Stamp second = powerOfTen(exponent);
    const Stamp day = second * secondsInDay;
    const Stamp inDay = (stamp % day + day) % day;
    const Stamp seconds = inDay / second;
    std::string text = padded(seconds / 3600, 2) + ":" + padded(seconds / 60 % 60, 2) + ":" + padded(seconds % 60, 2);
    if (const std::string fraction = padded(inDay % second, exponent); inDay % second != 0)
        text += "." + fraction.substr(0, fraction.find_last_not_of('0') + 1);
    if (!withDate)
        return text;
    const std::chrono::year_month_day date{
        std::chrono::sys_days(std::chrono::days(static_cast<long>((stamp - inDay) / day)))};
    return padded(static_cast<int>(date.year()), 4) + "-" + padded(static_cast<unsigned>(date.month()), 2) + "-" +
           padded(static_cast<unsigned>(date.day()), 2) + " " + text;
}

} // namespace shakedown
