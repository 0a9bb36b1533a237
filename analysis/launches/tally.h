#pragma once

#include "analysis/launches/result.h"

namespace shakedown::launches {

using Results = std::vector<std::shared_ptr<const Result>>;

struct Counts {
    std::size_t total = 0;
    std::array<std::size_t, 6> byEnding{};
    std::size_t trapped = 0; ///< Of the pinned, those whose spot no car leaves.

    [[nodiscard]] std::size_t of(Ending ending) const { return byEnding.at(static_cast<std::size_t>(ending)); }
    void add(const Result& result);
};

/// The escapes that left at one place.
struct Exit {
    glm::vec3 at{};
    int leak = 0;    ///< As in `Escape`.
    Results escapes; ///< The furthest first.
    /// The furthest of those with the commonest cause, which stands for them all.
    std::shared_ptr<const Result> example;

    /// `Only physics`, `Leak 3` or `Trap 1`.
    [[nodiscard]] std::string origin() const;
    /// `12 over 'rail' (thin wall), up to 120 m`.
    [[nodiscard]] std::string text(const TriangleMesh& mesh) const;
};

/// What an audit's launches came to, so far or in the end.
struct Tally {
    Tally(std::shared_ptr<const ProvingGround> where, Results done, std::size_t count, bool isSample);

    std::shared_ptr<const ProvingGround> ground;
    Results results; ///< By number.
    std::size_t planned = 0;
    bool quick = false;
    Counts launches;
    Counts drops;
    std::vector<Exit> exits; ///< Those that only physics found, and then the rest; of each, the most used first.
    std::vector<std::size_t> causes; ///< Escapes, by `Cause`.
    double seconds = 0;

    [[nodiscard]] bool isComplete() const { return results.size() == planned; }
    [[nodiscard]] std::size_t count(Ending ending) const { return launches.of(ending) + drops.of(ending); }
    [[nodiscard]] const TriangleMesh& mesh() const { return ground->track->collision.mesh(); }
    /// Of every launch's ending and hash, in order.
    [[nodiscard]] std::string hash() const;
    /// Null if it was not run.
    [[nodiscard]] std::shared_ptr<const Result> find(int number) const;
    /// The first hundred of those that only physics found, and the first hundred of the rest.
    [[nodiscard]] std::vector<const Exit*> listedExits() const;
    /// One for each of those, then for the spots that trap, the perches, and launches that were lost or had no room.
    [[nodiscard]] std::vector<Finding> findings() const;

    /// Where cars crossed the seal, or would have come near its top or its foot, in the file's coordinates.
    [[nodiscard]] std::vector<glm::dvec3> placesToSeal(const containment::SealRules& rules) const;
};

/// A row for each launch.
Records recordsOf(const Results& results, const TriangleMesh& mesh);

} // namespace shakedown::launches
