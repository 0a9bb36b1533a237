#pragma once

#include "runner/explore/kept_scene.h"
#include "runner/explore/playground.h"

namespace shakedown::explore {

/// The failures of a game, each with every input that is known to show it. Tells whether other constants remove one,
/// and remembers its runs.
class KnownFaults {
public:
    struct Fault {
        std::string kind;
        Finding finding;
        std::vector<std::size_t> plays; ///< The quickest comes first.
    };
    /// What some constants do to a fault's first play.
    enum class Effect { None, Changes, Removes };

    explicit KnownFaults(Playground& playground) : m_playground(playground) {}

    /// Adds the discovery's plays to the fault of its kind, which may be new.
    void add(const Discovery& discovery);
    /// Adds to `tunnelling` a play in which a body is squeezed out through a thicker wall, over several steps.
    void addSqueeze(const Play& play);
    [[nodiscard]] const std::vector<Fault>& all() const { return m_faults; }
    [[nodiscard]] const Fault* find(const std::string& kind) const;
    [[nodiscard]] const Play& playOf(std::size_t number) const { return m_plays[number]; }

    std::vector<Effect> effectsOf(const std::vector<Values>& tries, const std::string& kind);
    /// Whether no known input shows that kind, even faintly.
    bool isRemoved(const std::string& kind, const Values& values);

private:
    struct Result {
        std::map<std::string, std::string> messages; ///< By kind.
        std::string hash;
    };
    using Key = std::pair<Values, std::size_t>;

    std::size_t numberOf(const Play& play);
    void runAll(const std::vector<Key>& keys, const std::string& kind);
    [[nodiscard]] bool isFreeOf(const std::string& kind, const Key& key) const;
    /// For a fall: the fault's play, and then its most used key held for as much longer as the values have changed.
    /// A longer floor only puts a fall off.
    [[nodiscard]] std::optional<Play> pressingOn(const Fault& fault, const Values& values) const;

    Playground& m_playground;
    std::vector<Fault> m_faults;
    std::vector<Play> m_plays;
    std::set<std::size_t> m_squeezes;                 ///< In these plays, `fell_out` counts as `tunnelling`.
    std::map<std::pair<Key, bool>, Result> m_results; ///< The flag is true for a run with replays.
};

} // namespace shakedown::explore
