#pragma once

#include "panels/tunables/tunable_row.h"

#include <QScrollArea>
#include <deque>

#include <set>

class QVBoxLayout;

namespace shakedown {

/// Every tunable, in groups that fold, with a search.
class TunablesPanel final : public QWidget {
    Q_OBJECT

public:
    explicit TunablesPanel(Workbench& workbench);

    void focusSearch();
    /// Gives the keyboard focus to the tunable's editor. If the tunable is not listed, searches for it first.
    void focusTunable(const std::string& key);
    /// A new file's rows are made a few at a time, so that the window goes on answering. This makes more of them now.
    void makeRows(std::size_t most = SIZE_MAX);

private:
    struct UnmadeRow {
        Tunable tunable;
        QString caption;
        int index = 0; ///< In `m_column`.
    };

    /// What the tunable's row is made from. A guessed slider keeps its ends when its value is saved.
    Tunable rowDescription(const Setting& setting, const Tuning& saved);
    void showDestination();
    void follow();
    void addRows(QVBoxLayout* column);
    void addComputed(QVBoxLayout* column);
    [[nodiscard]] std::vector<Tunable> inListedOrder() const;
    [[nodiscard]] std::string sectionOf(const std::string& key) const;
    void rebuild(std::size_t rowsAtOnce = SIZE_MAX);
    void showValue(TunableRow& row);
    [[nodiscard]] bool matches(const Setting& setting) const;
    [[nodiscard]] QWidget* groupHeader(const std::string& group, bool open);

    Workbench& m_workbench;
    QLineEdit* m_search;
    QToolButton* m_changedOnly;
    QLabel* m_destination;
    QScrollArea* m_scroll;
    std::map<std::string, Tunable> m_guessed; ///< Each inferred tunable, as it was first seen.
    std::vector<Tunable> m_tunables; ///< As when the rows were made, so that an inferred range stays still in a drag.
    QVBoxLayout* m_column = nullptr;
    std::vector<TunableRow*> m_rows;
    std::deque<UnmadeRow> m_unmade;
    QTimer m_nextRows;
    std::vector<ComputedConstant> m_computed;
    Texts m_unused; ///< Keys of unused tunables, which are listed only by a search or the Changed filter.
    Texts m_starred;
    std::set<std::string> m_folded;
    std::size_t m_mostRows = 0;
};

} // namespace shakedown
