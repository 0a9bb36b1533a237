#include "workbench/view_choices.h"
#include "analysis/launches/rules.h"
#include "analysis/places/view.h"

namespace shakedown {

void ViewChoices::choose(const Setup& document, const std::string& key, Value value) {
    if (const Setting* own = document.tuning.find(key))
        m_choices[key] = {std::move(value), own->value};
}

void ViewChoices::choosePlace(const Setup& document, int number) {
    choose(document, places::shownPlaceKey, static_cast<double>(number));
    m_choices.erase(places::sectionKey);
}

void ViewChoices::chooseSection(const Setup& document, Numbers ends) {
    choose(document, places::sectionKey, std::move(ends));
}

void ViewChoices::chooseLaunch(const Setup& document, int number, bool asDrawn) {
    choose(document, launches::replayKey, static_cast<double>(number));
    choose(document, launches::replayAsDrawnKey, asDrawn);
}

std::shared_ptr<const Setup> ViewChoices::appliedTo(std::shared_ptr<const Setup> document) {
    std::erase_if(m_choices, [&](const auto& entry) {
        const Setting* own = document->tuning.find(entry.first);
        return !own || !sameValue(own->value, entry.second.replaced);
    });
    if (m_choices.empty() || !document->simulation())
        return document;
    Setup setup = *document;
    for (const auto& [key, choice] : m_choices)
        setup.tuning.assign({key, choice.chosen}, Setting::Layer::CommandLine);
    setup.simulation()->validate(setup.request());
    return std::make_shared<const Setup>(std::move(setup));
}

} // namespace shakedown
