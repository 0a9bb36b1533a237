#pragma once

#include "app/commands/command.h"

namespace shakedown {

struct SetValue {
    std::string file;
    Edit edit;
    std::string key;
    Value old;
};

/// Puts each `KEY=VALUE` where its value now comes from, in the arguments' FILE. Every change is tried, and the result
/// loaded, before any file is written. Without `saves`, that trial is all.
std::vector<SetValue> setValues(const Arguments& arguments, const Texts& pairs, bool saves);

} // namespace shakedown
