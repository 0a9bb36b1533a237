#pragma once

#include "analysis/launches/result.h"

namespace shakedown::launches {

using Results = std::vector<std::shared_ptr<const Result>>;

struct Counts {
    std::size_t total = 0;
    std::array<std::size_t, 6> byEnding{};
    std::size_t trapped = 0; ///< Pinned cars whose spot has no way out.

    [[nodiscard]] std::size_t of(Ending ending) const { return byEnding.at(static_cast<std::size_t>(ending)); }
    void add(const Result& result);
};

/// The escapes that left at one place.
struct Exit {
    glm::vec3 at{};
    int leak = 0;    ///< As in `Escape`.
    Results escapes; ///< The furthest first.
    /// The escape that represents the exit: the furthest one among those with the commonest cause.
    std::shared_ptr<const Result> example;

    /// `Found only by launches`, `Leak 3` or `Trap 1`.
    [[nodiscard]] std::string origin() const;
    /// For example, `12 cars escaped over 'rail' (thin wall) and got up to 120 m away`.
    [[nodiscard]] std::string text(const TriangleMesh& mesh) const;
};

/// A summary of an audit's launches, partial or complete.
struct Tally {
    Tally(std::shared_ptr<const ProvingGround> where, Results done, std::size_t count, bool isSample);

    std::shared_ptr<const ProvingGround> ground;
    Results results; ///< Sorted by launch number.
    std::size_t planned = 0;
    bool quick = false;
    Counts launches;
    Counts drops;
    std::vector<Exit> exits; ///< Exits that only physics found come first; within each kind, the most used first.
    std::vector<std::size_t> causes; ///< Number of escapes for each `Cause`.
    double seconds = 0;
    std::size_t reused = 0; ///< Results that were kept from before an edit, which could not affect them.

    [[nodiscard]] bool isComplete() const { return results.size() == planned; }
    [[nodiscard]] std::size_t count(Ending ending) const { return launches.of(ending) + drops.of(ending); }
    [[nodiscard]] const TriangleMesh& mesh() const { return ground->track->collision.mesh(); }
    /// Digest of each launch's outcome and state hash, in launch order.
    [[nodiscard]] std::string hash() const;
    /// The result of launch `number`; null if it was not run.
    [[nodiscard]] std::shared_ptr<const Result> find(int number) const;
    /// The first 100 exits that only physics found, and the first 100 of the others.
    [[nodiscard]] std::vector<const Exit*> listedExits() const;
    /// A finding for each listed exit, then one each for trapped cars, lost launches, perched cars and lack of room.
    [[nodiscard]] std::vector<Finding> findings() const;

    /// Where cars crossed the seal, or would have come near its top or its foot, in the file's coordinates.
    [[nodiscard]] std::vector<glm::dvec3> placesToSeal(const containment::SealRules& rules) const;
};

/// A row for each launch.
Records recordsOf(const Results& results, const TriangleMesh& mesh);

} // namespace shakedown::launches
