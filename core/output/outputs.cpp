#include "core/output/outputs.h"

namespace shakedown {

std::vector<Band> bandsInSight(const std::vector<Band>& bands, double from, double to, double resolution) {
    std::vector<Band> shown;
    for (const Band& band : bands) {
        if (band.to < from || band.from > to)
            continue;
        Band* last = shown.empty() ? nullptr : &shown.back();
        if (last && last->severity == Severity::Failure && band.severity == Severity::Failure &&
            band.from >= last->from && band.from - last->to < resolution)
            last->to = std::max(last->to, band.to);
        else
            shown.push_back(band);
    }
    return shown;
}

} // namespace shakedown
