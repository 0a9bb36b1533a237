#include "core/log/dates.h"

#include "core/base/text.h"

// Bypass the locale, because libstdc++ 12 reads PM as AM.
#define ONLY_C_LOCALE 1 // NOLINT(*-macro-usage)
#include <date/date.h>

#include <sstream>

namespace shakedown {
namespace {

using Formats = std::initializer_list<const char*>;
using std::chrono::minutes;
using std::chrono::seconds;

/// Reads a text piece by piece. Each piece is read with the first of the given formats that fits.
class FormatReader {
public:
    explicit FormatReader(const std::string& text) : m_text(text) {
        m_stream.clear();
        m_stream.str(text + '\n'); // In some formats, the library treats the end of the stream as an error.
    }

    [[nodiscard]] std::string_view rest() const { return m_text.substr(m_at); }

    /// Reads the next piece. `fits`, if given, can reject the value that a format produced.
    template <class Value>
    std::optional<Value> read(Formats formats, minutes* offset = nullptr, bool (*fits)(Value) = nullptr) {
        for (const char* format : formats) {
            m_stream.clear();
            m_stream.seekg(static_cast<std::streamoff>(m_at));
            Value value{};
            if (!date::from_stream(m_stream, format, value, static_cast<std::string*>(nullptr), offset))
                continue;
            const std::size_t end = std::min(static_cast<std::size_t>(m_stream.tellg()), m_text.size());
            if ((end == m_text.size() || !isDigit(m_text[end])) && (!fits || fits(value))) {
                m_at = end;
                return value;
            }
        }
        return std::nullopt;
    }

    void skip(std::string_view anyOf) { m_at = std::min(m_text.find_first_not_of(anyOf, m_at), m_text.size()); }

private:
    static std::istringstream& reusedStream() {
        thread_local std::istringstream stream = [] {
            std::istringstream made;
            made.imbue(std::locale::classic());
            return made;
        }();
        return stream;
    }

    std::istringstream& m_stream = reusedStream(); ///< Reused, as making a stream costs more than reading a date.
    std::string_view m_text;
    std::size_t m_at = 0;
};

std::optional<date::sys_days> readDay(FormatReader& reader, DateOrder order) {
    const auto read = [&](Formats formats) {
        return reader.read<date::year_month_day>(
            formats, nullptr, [](date::year_month_day day) { return day.year() >= date::year(1000); });
    };
    const std::string_view text = reader.rest();
    const bool hasName = std::ranges::any_of(text.substr(0, 6), isLetter) && text.find("-W") != 4;
    std::optional<date::year_month_day> day;
    if (hasName)
        day = read({"%d-%b-%Y", "%d-%b-%y", "%d/%b/%Y", "%d %b %Y", "%d %b %y", "%d. %b %Y", "%Y-%b-%d", "%b %d, %Y",
                    "%b %d %Y", "%b-%d-%Y", "%a, %d %b %Y", "%a %b %d %Y", "%a, %b %d, %Y"});
    else if (text.size() > 8 && (text[8] == 'T' || text[8] == '_') && std::ranges::all_of(text.substr(0, 8), isDigit))
        day = read({"%Y%m%d"});
    else if (text.size() > 4 && std::ranges::all_of(text.substr(0, 4), isDigit))
        day =
            read({"%Y-%m-%d", "%Y/%m/%d", "%Y.%m.%d", "%Y. %m. %d", "%Y:%m:%d", "%Y年%m月%d日", "%G-W%V-%u", "%Y-%j"});
    else if (order == DateOrder::DayFirst)
        day = read({"%d/%m/%Y", "%d.%m.%Y", "%d-%m-%Y", "%d/%m/%y", "%d.%m.%y", "%d-%m-%y", "%d. %m. %Y"});
    else
        day = read({"%m/%d/%Y", "%m.%d.%Y", "%m-%d-%Y", "%m/%d/%y", "%m.%d.%y", "%m-%d-%y"});
    return day ? std::optional(date::sys_days(*day)) : std::nullopt;
}

/// Reads the final time zone, as an offset east of UTC; 0 if there is no zone. A name in brackets may follow, as Java
/// and JavaScript write. None for any other text, such as `CET`, which does not give its offset.
std::optional<minutes> readZone(FormatReader& reader) {
    minutes offset{};
    reader.skip(" ");
    const bool hasOffset =
        reader.rest().size() > 2 &&
        reader.read<date::fields<seconds>>({"%Ez", "%z", "GMT%Ez", "GMT%z", "UTC%Ez", "UTC%z"}, &offset);
    const std::string_view rest = trimmed(reader.rest());
    const bool namesOffset = hasOffset && rest.size() <= 5 && std::ranges::all_of(rest, isLetter); // `+0100 CET`
    const bool isName =
        namesOffset || (rest.starts_with('[') && rest.ends_with(']')) || (rest.starts_with('(') && rest.ends_with(')'));
    const std::string word = lowered(rest.substr(0, rest.find('[')));
    return rest.empty() || isName || word == "z" || word == "utc" || word == "gmt" ? std::optional(offset)
                                                                                   : std::nullopt;
}

std::optional<seconds> readTwelveHourTime(FormatReader& reader) {
    const bool hasHalf = reader.rest().find_first_of("Mm") != std::string_view::npos;
    return hasHalf ? reader.read<seconds>({"%I:%M:%S %p", "%I:%M %p"}) : std::nullopt;
}

std::optional<seconds> parseDate(const std::string& text, DateOrder order) {
    FormatReader reader(text);
    // These two formats are not a date, a separator and a time: `20240305115958` and `Tue Mar  5 11:59:58 2024`.
    const bool isCompact = text.size() == 14 && std::ranges::all_of(text, isDigit);
    if (isCompact || (isLetter(text.front()) && text.find(':') + 11 == text.size())) {
        const auto whole = reader.read<date::sys_seconds>({isCompact ? "%Y%m%d%H%M%S" : "%a %b %d %H:%M:%S %Y"});
        if (whole)
            return whole->time_since_epoch();
    }
    const auto day = readDay(reader, order);
    if (!day || reader.rest().empty())
        return day ? std::optional(day->time_since_epoch()) : std::nullopt;
    reader.skip("Tt_-,: ");
    auto time = readTwelveHourTime(reader);
    if (!time)
        time = reader.read<seconds>({"%H:%M:%S", "%H:%M", "%H.%M.%S", "%H-%M-%S", "%H%M%S"});
    const auto zone = time ? readZone(reader) : std::nullopt;
    return zone ? std::optional(day->time_since_epoch() + *time - *zone) : std::nullopt;
}

/// A time with two fields is minutes and seconds if `hasFraction`, and otherwise hours and minutes.
std::optional<seconds> parseClock(const std::string& text, bool hasFraction) {
    FormatReader reader(text);
    auto time = readTwelveHourTime(reader);
    if (!time)
        time = reader.read<seconds>({"%5H:%M:%S", hasFraction ? "%5M:%S" : "%5H:%M", "%5j days %H:%M:%S",
                                     "%5j days, %H:%M:%S", "%5j day, %H:%M:%S"});
    const auto zone = time ? readZone(reader) : std::nullopt;
    if (!zone || *zone == minutes(0))
        return zone ? time : std::nullopt;
    return (*time - *zone + date::days(1)) % date::days(1);
}

/// Splits off a time's fraction of a second, which may have more digits than the date library keeps.
struct SplitTime {
    std::string whole;
    std::string fraction; ///< Starts with a point; empty if there is no fraction.

    explicit SplitTime(std::string_view text) : whole(text) {
        for (const std::string_view space : {"\u202F", "\u00A0"}) // Browsers put such a space before AM.
            if (const std::size_t at = whole.find(space); at != std::string::npos)
                whole.replace(at, space.size(), " ");
        const std::size_t mark = markOfFraction();
        if (mark == std::string::npos)
            return;
        const std::size_t end = std::min(whole.find_first_not_of("0123456789", mark + 1), whole.size());
        fraction = "." + whole.substr(mark + 1, end - mark - 1);
        whole.erase(mark, end - mark);
    }

private:
    /// Offset of the mark that starts the fraction: after `:SS` or `THHMMSS`, or the colon in Unreal's `12.00.00:020`.
    [[nodiscard]] std::size_t markOfFraction() const {
        const auto isMark = [&](std::size_t at, std::string_view marks) {
            return at < whole.size() && marks.find(whole[at]) != std::string_view::npos;
        };
        for (std::size_t at = 3; at + 1 < whole.size(); ++at) {
            if (!isMark(at, ".,:") || !isDigit(whole[at + 1]) || !isDigit(whole[at - 1]))
                continue;
            const bool followsSeconds = isMark(at - 3, ":.") && isMark(at - 6, whole.substr(at - 3, 1));
            if (whole[at] == ':' ? followsSeconds && at > 7 && !(isMark(at - 3, ":") && isMark(at - 11, "/"))
                                 : isMark(at - 3, ":") || isMark(at - 2, ":") ||
                                       (isMark(at - 7, "T") && !isMark(at - 2, ".") && !isMark(at - 3, ".")))
                return at;
        }
        return std::string::npos;
    }
};

/// Consecutive rows often have the same whole second, so the last result of `parse` is cached. `kind` selects the
/// cache: there is one for each way of parsing.
template <class Parse>
std::optional<Stamp> stampOfTime(const SplitTime& time, int kind, int exponent, Parse parse) {
    struct Parsed {
        std::string text;
        std::optional<seconds> value;
    };
    thread_local std::array<Parsed, 4> lastOfKind;
    Parsed& last = lastOfKind.at(kind);
    if (last.text != time.whole)
        last = {time.whole, parse()};
    if (!last.value)
        return std::nullopt;
    return Stamp{last.value->count()} * powerOfTen(exponent) + scaledNumber(time.fraction, exponent).value_or(0);
}

constexpr std::size_t longestTime = 100;

} // namespace

std::optional<Stamp> clockStamp(std::string_view text, int exponent) {
    const bool isNegative = text.starts_with('-');
    text.remove_prefix(isNegative ? 1 : 0);
    if (text.size() > longestTime || text.find(':') == std::string_view::npos || !isDigit(text.front()))
        return std::nullopt;
    const SplitTime time(text);
    const bool hasFraction = !time.fraction.empty();
    const auto stamp =
        stampOfTime(time, hasFraction ? 1 : 0, exponent, [&] { return parseClock(time.whole, hasFraction); });
    return stamp && isNegative ? -*stamp : stamp;
}

std::optional<Stamp> dateStamp(std::string_view text, DateOrder order, int exponent) {
    if (text.size() < 6 || text.size() > longestTime || std::ranges::count_if(text, isDigit) < 3)
        return std::nullopt;
    const SplitTime time(text);
    return stampOfTime(time, 2 + static_cast<int>(order), exponent, [&] { return parseDate(time.whole, order); });
}

std::string stampText(Stamp stamp, int exponent, bool withDate) {
    const Stamp second = powerOfTen(exponent);
    const Stamp part = (stamp % second + second) % second;
    const date::sys_seconds whole{seconds(static_cast<std::int64_t>((stamp - part) / second))};
    const std::string digits = std::to_string(static_cast<std::int64_t>(second + part)).substr(1);
    return date::format(std::locale::classic(), withDate ? "%F %T" : "%T", whole) +
           (part == 0 ? "" : "." + digits.substr(0, digits.find_last_not_of('0') + 1));
}

} // namespace shakedown
