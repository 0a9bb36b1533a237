#pragma once

#include "app/commands/command.h"

namespace shakedown {

struct SetValue {
    std::string file;
    Edit edit;
    std::string key;
    Value old;
};

/// Writes each `KEY=VALUE` to the file that the key's value comes from, starting at the FILE argument. All changes are
/// applied and loaded before any file is written. If `saves` is false, only this validation happens.
std::vector<SetValue> setValues(const Arguments& arguments, const Texts& pairs, bool saves);

} // namespace shakedown
