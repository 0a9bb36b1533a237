#pragma once

#include "panels/tunables/tunable_row.h"

#include <QScrollArea>

#include <set>

class QVBoxLayout;

namespace shakedown {

/// Every tunable, in groups that fold, with a search.
class TunablesPanel final : public QWidget {
    Q_OBJECT

public:
    explicit TunablesPanel(Workbench& workbench);

    void focusSearch();
    /// Gives the keys to its editor, and searches for it if it is not listed.
    void focusTunable(const std::string& key);

private:
    void follow();
    void addRows(QVBoxLayout* column);
    void addComputed(QVBoxLayout* column);
    [[nodiscard]] std::vector<Tunable> inListedOrder() const;
    void rebuild();
    void showValues();
    [[nodiscard]] bool matches(const Setting& setting) const;
    [[nodiscard]] QWidget* groupHeader(const std::string& group, bool open);

    Workbench& m_workbench;
    QLineEdit* m_search;
    QToolButton* m_changedOnly;
    QScrollArea* m_scroll;
    std::vector<Tunable> m_tunables; ///< As the rows were made. An inferred range must not move during a drag.
    std::vector<TunableRow*> m_rows;
    std::vector<ComputedConstant> m_computed;
    Texts m_unused; ///< Listed only when they are looked for.
    std::set<std::string> m_folded;
    std::size_t m_mostRows = 0;
};

} // namespace shakedown
