#include "core/mesh/part_colours.h"

#include "core/base/hash.h"
#include "core/base/text.h"

#include <algorithm>
#include <ranges>

namespace shakedown {

Colour colourOf(const MeshPart& part) {
    static const std::vector<std::pair<Texts, Colour>> suggestions{
        {{"asphalt", "tarmac", "road", "track", "street"}, rgb(0x55585f)},
        {{"tire", "tyre"}, rgb(0x2e3036)},
        {{"barrier", "rail", "fence", "armco"}, rgb(0xb4bcc6)},
        {{"tree", "bush", "leaf", "hedge"}, rgb(0x3c7d46)},
        {{"grass", "terrain", "lawn"}, rgb(0x7fae58)},
        {{"sand", "gravel", "dirt"}, rgb(0xd8c08c)},
        {{"water", "river", "lake"}, rgb(0x4f97c9)},
        {{"kerb", "curb", "rumble", "rmbl"}, rgb(0xd0493e)}};
    if (part.colour &&
        !(part.colour->r == part.colour->g && part.colour->g == part.colour->b && part.colour->r >= 0.5F))
        return *part.colour;
    const Texts names = part.names();
    for (const std::string& name : names | std::views::reverse | std::views::take(part.material.empty() ? 2 : 3))
        for (const auto& [words, colour] : suggestions)
            if (std::ranges::any_of(words, [text = lowered(name)](const std::string& word) {
                    return text.find(word) != std::string::npos;
                }))
                return colour;
    Hash hash;
    hash.add(names.empty() ? "" : names.back());
    const auto share = [&](unsigned shift) { return static_cast<float>(hash.value() >> shift & 255U) / 255; };
    return rgb(0xa29f98) + share(56) * 0.14F + glm::vec3(share(48), 0.5F, share(40)) * 0.07F;
}

} // namespace shakedown
