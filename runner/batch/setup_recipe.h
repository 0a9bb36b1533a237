#pragma once

#include "core/base/json_fields.h"
#include "runner/setup/setup.h"

namespace shakedown {

/// All that another process needs to load the same setup, unsaved edits included.
nlohmann::json recipeOf(const Setup& setup);

/// Loads a recipe. Refuses it if the result differs from the original setup, as when a file has changed since.
Setup setupFrom(const nlohmann::json& json);

/// JSON as CBOR, whose strings may hold any bytes.
std::string toCbor(const nlohmann::json& json);
nlohmann::json fromCbor(std::string_view bytes);

void fieldsOf(SourceLocation& it, auto field) {
    field("file", it.file);
    field("line", it.line);
}
void fieldsOf(Diagnostic& it, auto field) {
    field("location", it.location);
    field("message", it.message);
}

} // namespace shakedown
