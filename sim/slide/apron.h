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
    int substeps;   ///< Substeps in one frame.
    double seconds; ///< Length of one substep.
    Site site;
    LatticeModel lattice;
    std::vector<KindNumber> cast; ///< The riders' kinds, in the order in which they are shoved.
};

/// Counts of the work done in the last frame.
struct Work {
    std::size_t constraints = 0;
    std::size_t queries = 0;  ///< Tests of a particle against the lattice.
    std::size_t rejected = 0; ///< Such tests that the bounding box made unnecessary.
    std::size_t pairs = 0;    ///< Pairs of particles tested between riders.
};

/// A contact in the last substep, kept for drawing.
struct Contact {
    glm::vec3 position{};
    glm::vec3 normal{};
};

/// All the state that the next step depends on. A copy is a complete snapshot of the run.
struct Apron {
    Lattice lattice;
    std::vector<Rider> riders; ///< The riders shoved so far.
    Random random;
    std::size_t frame = 0;
    double dueAt = 0; ///< Time at which the next shove is due, in seconds.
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

/// Whether the last rider has had time to leave the doorway.
bool isDoorwayFree(const Model& model, const Apron& apron);
/// Makes a rider who stands in the doorway, waiting to be shoved.
Rider waitingRider(const Model& model, KindNumber number, double side, double yaw);

/// Advances one frame. A rider is shoved each time `key` rises past 0.5, or on schedule while `key` is `missing`.
void advance(const Model& model, double key, Apron& apron, StageClock& clock);

} // namespace shakedown::slide
