#include "sim/slide/look/apron_drawing.h"

#include "core/draw/parts.h"
#include "sim/slide/look/airfield.h"
#include "sim/slide/look/rider_drawing.h"
#include "sim/slide/surface.h"

#include <cmath>

namespace shakedown::slide {
namespace {

const About aboutLattice{"The lattice", {"lip.", "pump.gain", "energy", "lattice.folded_cells"}};

class LatticeArtist {
public:
    LatticeArtist(const Model& model, const Apron& apron, Drawing& drawing)
        : m_model(model), m_apron(apron), m_sheet(apron.lattice.sheet), m_drawing(drawing) {}

    void drawSlide() {
        Mesh lane;
        Strokes rails{"rails", "Slide", {}, static_cast<float>(railRadius), true, aboutLattice};
        for (std::size_t row = 0; row < Sheet::rows; ++row) {
            for (std::size_t column = 0; column < latticeColumns; ++column)
                lane.vertices.push_back({nodeAt(Sheet::indexOf(row, column)),
                                         row == lipRow ? rgb(0xe8552f) : laneSilver * (row % 2 == 0 ? 1 : 0.94F)});
            for (const std::size_t place : {Sheet::indexOf(row, 0), Sheet::indexOf(row, latticeColumns - 1)})
                rails.lines.push_back({nodeAt(place), nodeAt(row == 0 ? place : place - Sheet::stride), railYellow});
        }
        lane.joinGrid(Sheet::rows, latticeColumns);
        m_drawing.shapes.push_back({.id = "lane",
                                    .layer = "Slide",
                                    .mesh = std::make_shared<const Mesh>(std::move(lane)),
                                    .about = aboutLattice});
        m_drawing.strokes.push_back(std::move(rails));
    }

    void drawNodes() {
        Strokes nodes = optional("Nodes", 0.055F, true);
        Strokes normals = optional("Normals", 0.008F);
        Strokes velocities = optional("Surface velocity", 0.012F);
        for (std::size_t row = 0; row < Sheet::rows; ++row) {
            for (std::size_t column = 0; column < latticeColumns; ++column) {
                const std::size_t place = Sheet::indexOf(row, column);
                const glm::vec3 at = onTopAt(place);
                const glm::vec3 velocity = m_model.site.turnedToWorld(Sheet::at(m_sheet.velocities, place));
                const glm::vec3 normal = m_model.site.turnedToWorld(glm::normalize(liveNormalAt(m_sheet, row, column)));
                const Colour free = row == lipRow ? rgb(0xe8552f) : rgb(0x2f7fd0);
                nodes.lines.push_back({at, at, m_model.lattice.sheet.inverseMasses[place] > 0 ? free : rgb(0x1b1c20)});
                normals.lines.push_back({at, at + normal * 0.45F, rgb(0x9b4fe0)});
                velocities.lines.push_back(
                    {at, at + velocity * 0.35F, m_sheet.velocities[1][place] > 0 ? rgb(0x18c060) : rgb(0xf0322c)});
            }
        }
        m_drawing.strokes.insert(m_drawing.strokes.end(), {nodes, normals, velocities});
    }

    /// Colours each link by its strain, from blue at 0 to red at 25%. Lengthwise links are always taut.
    void drawStrain() {
        constexpr double reddest = 0.25;
        const Sheet::Model& sheet = m_model.lattice.sheet;
        Strokes links = optional("Strain", 0.014F);
        for (std::size_t kind = 0; kind < Sheet::linkOffsets.size(); ++kind) {
            for (std::size_t place = Sheet::margin; place < Sheet::margin + Sheet::places; ++place) {
                const std::size_t other = place + Sheet::linkOffsets.at(kind);
                if (const float length = sheet.lengths.at(kind)[place]; length > 0)
                    links.lines.push_back(
                        {onTopAt(place), onTopAt(other),
                         alarmColour(std::abs(glm::distance(nodeAt(place), nodeAt(other)) / length - 1) / reddest)});
            }
        }
        m_drawing.strokes.push_back(std::move(links));
    }

    void drawBounds() {
        const particles::Box box = boundsOf(m_model.site, m_apron.lattice, m_model.frameSeconds);
        const auto corner = [&](unsigned bits) -> glm::vec3 {
            return m_model.site.toWorld(glm::mix(box.low, box.high, glm::bvec3(bits & 1U, bits & 2U, bits & 4U)));
        };
        Strokes edges = optional("Bounding box", 0.015F);
        edges.about = {"The bounding box", {"work.queries", "work.rejected"}};
        for (unsigned bits = 0; bits < 8; ++bits)
            for (const unsigned axis : {1U, 2U, 4U})
                if ((bits & axis) == 0)
                    edges.lines.push_back({corner(bits), corner(bits | axis), rgb(0x22d3ee)});
        m_drawing.strokes.push_back(std::move(edges));
    }

    void drawContacts() {
        Strokes contacts = optional("Contacts", 0.025F);
        contacts.about = {"A contact", {"work."}};
        for (const Contact& contact : m_apron.contacts)
            contacts.lines.push_back({contact.position, contact.position + contact.normal * 0.7F, rgb(0xff2bd6)});
        m_drawing.strokes.push_back(std::move(contacts));
    }

    /// A pin over each rider: green while it is stepped, and blue while it sleeps.
    void drawSleep() {
        Strokes pins = optional("Sleep", 0.11F, true);
        pins.about = {"A rider's sleep marker: green is awake, and blue is asleep", {"work.awake", "work.constraints"}};
        for (const Rider& rider : m_apron.riders) {
            const glm::vec3 at = rider.centre() + glm::dvec3(0, 1, 0);
            pins.lines.push_back({at, at, rider.asleep ? rgb(0x4aa8f0) : rgb(0x18e060)});
            if (rider.asleep)
                m_drawing.labels.push_back({"Sleep", "z", at + glm::vec3(0, 0.1F, 0)});
        }
        m_drawing.strokes.push_back(std::move(pins));
    }

private:
    [[nodiscard]] glm::vec3 nodeAt(std::size_t place) const {
        return m_model.site.toWorld(Sheet::at(m_sheet.positions, place));
    }

    /// A node's position, raised clear of the lane or of the rail that the node is inside.
    [[nodiscard]] glm::vec3 onTopAt(std::size_t place) const {
        return nodeAt(place) +
               glm::vec3(m_model.site.normal * (isRail(place % Sheet::stride) ? railRadius + 0.02 : 0.03));
    }

    Strokes optional(const char* layer, float radius, bool solid = false) {
        m_drawing.optionalLayers.emplace_back(layer);
        return {layer, layer, {}, radius, solid, aboutLattice};
    }

    const Model& m_model;
    const Apron& m_apron;
    const Sheet::State& m_sheet;
    Drawing& m_drawing;
};

} // namespace

Drawing drawApron(const Model& model, const Apron& apron) {
    const std::size_t shoved = apron.riders.size();
    const glm::vec3 followed = shoved > 0 ? apron.riders.back().centre() : model.site.top;
    const auto door = static_cast<float>(model.site.sill.high.y);
    Drawing drawing{.subject = {followed - glm::vec3(0, 1, 0), glm::normalize(glm::vec3(-0.55F, -0.12F, -0.8F)), 1.9F},
                    .overview =
                        Subject{{7.6F, door * 0.56F, 0}, glm::normalize(glm::vec3(-0.75F, -0.36F, -1)), 10.2F + door}};
    LatticeArtist artist(model, apron, drawing);
    artist.drawSlide();
    artist.drawNodes();
    artist.drawStrain();
    artist.drawBounds();
    artist.drawContacts();
    artist.drawSleep();
    for (std::size_t i = 0; i < shoved; ++i)
        drawRider(apron.riders[i], i, i + 1 == shoved, drawing);
    if (shoved < model.cast.size() && isDoorwayFree(model, apron))
        drawRider(waitingRider(model, model.cast[shoved], 0, 0), shoved, false, drawing);
    return drawing;
}

} // namespace shakedown::slide
