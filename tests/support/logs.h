#pragma once

#include "core/log/log_reader.h"

#include <functional>

namespace shakedown::testing {

/// `bytes` read as a file of that name.
Log logOf(const std::string& bytes, const LogOptions& chosen = {}, const std::string& name = "log.csv");
LogOptions choosing(const std::vector<std::pair<std::string, Value>>& choices);

/// Exact numbers or states, with `_` for a gap: "1 2.5 _". `time` gives the axis.
std::string columnText(const Table& table, const std::string& channel);
/// "speed[km/h] gear".
std::string headingsText(const Table& table);
/// Each on its own line, as `line: message`.
std::string noticesText(const std::vector<Diagnostic>& notices);

/// CSV with `rows` rows, `step` seconds apart, under `time` and `names`.
std::string csvOf(const std::string& names, std::size_t rows, double step,
                  const std::function<std::string(double time)>& cellsAt);
std::string gzipped(const std::string& bytes);
void appendTo(const std::string& file, const std::string& bytes);

/// The same axis, descriptions and bits, as far as `rows` if that is given.
bool sameBits(const Table& a, const Table& b, std::optional<std::size_t> rows = std::nullopt);

} // namespace shakedown::testing
