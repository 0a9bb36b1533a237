#pragma once

#include "core/run/cost.h"
#include "sim/slide/lattice.h"
#include "sim/slide/rider.h"

namespace shakedown::slide {

/// What stays the same throughout a run, or until a probe sets a tunable.
struct Model {
    Model(const Parameters& constants, int rate);

    Parameters parameters;
    double frameSeconds;
    int substeps;   ///< In a frame.
    double seconds; ///< Of a substep.
    Site site;
    LatticeModel lattice;
    std::vector<KindNumber> cast; ///< In the order in which they are shoved.
};

/// What the last frame took.
struct Work {
    std::size_t constraints = 0;
    std::size_t queries = 0;  ///< Of the lattice, by a particle.
    std::size_t rejected = 0; ///< Those that the bounding box spared.
    std::size_t pairs = 0;    ///< Of particles of two riders, tested.
};

/// A touch in the last substep, for the view.
struct Contact {
    glm::vec3 position{};
    glm::vec3 normal{};
};

/// All that the next step depends on. Copying it saves the run.
struct Apron {
    Lattice lattice;
    std::vector<Rider> riders; ///< Those that have been shoved.
    Random random;
    std::size_t frame = 0;
    double dueAt = 0; ///< s; of the next shove.
    double lastPhase = 0;
    bool keyWasDown = false;
    int combo = 0;         ///< Riders in a row that came to rest on the heap.
    int passedThrough = 0; ///< Times that a particle was found on the wrong side of the lane or the tarmac.

    int foldedCells = 0;
    Work work;
    std::vector<Contact> contacts;
};

enum Stage : std::uint8_t { LatticeStage, BodiesStage, ContactsStage, CrowdStage, RidesStage, ChannelsStage };
Texts stageNames();

Apron startApron(const Model& model, std::uint64_t seed);
std::uint64_t hashOf(const Apron& apron);

/// The last rider has had time to leave it.
bool isDoorwayFree(const Model& model, const Apron& apron);
/// The next in the cast, in the doorway.
Rider waitingRider(const Model& model, KindNumber number, double side, double yaw);

/// One frame. Riders are shoved each time that `key` rises past a half, or as they fall due while it is missing.
void advance(const Model& model, double key, Apron& apron, StageClock& clock);

} // namespace shakedown::slide
