#pragma once

#include "runner/setup/setup.h"

namespace shakedown {

/// What the user has chosen to look at, without editing the document: a place, a cross-section or a launch. A scene and
/// the command line make the same choices through tunables. A choice lasts until the document changes that tunable.
class ViewChoices {
public:
    /// `number` counts from 1. The cross-section is forgotten, as it belongs to the place where it was drawn.
    void choosePlace(const Setup& document, int number);
    /// `ends` are two horizontal points, in the capture's coordinates.
    void chooseSection(const Setup& document, Numbers ends);
    /// Launch 0 is the lap.
    void chooseLaunch(const Setup& document, int number, bool asDrawn);
    void clear() { m_choices.clear(); }

    /// The setup with the choices applied. Throws `InputError` if they do not fit it.
    std::shared_ptr<const Setup> appliedTo(std::shared_ptr<const Setup> document);

private:
    struct Choice {
        Value chosen;
        Value replaced; ///< The document's value when the choice was made.
    };

    void choose(const Setup& document, const std::string& key, Value value);

    std::map<std::string, Choice> m_choices;
};

} // namespace shakedown
