#pragma once

#include "panels/common/lazy_panel.h"
#include "workbench/workbench.h"

class QComboBox;
class QFormLayout;
class QLineEdit;
class QTreeWidget;

namespace shakedown {

/// Edits the scene's mesh settings: the up axis, the scale, the start, and each role by pattern or by name.
class RolesPanel final : public LazyPanel {
    Q_OBJECT

public:
    explicit RolesPanel(Workbench& workbench);

protected:
    void refresh() override;

private:
    QLineEdit* addField(QFormLayout& form, const std::string& key, const QString& prompt,
                        const std::function<void(const std::string&)>& apply);
    void applyStart(const std::string& text);
    void listNames(const Map& map);
    void filter();

    Workbench& m_workbench;
    QComboBox* m_up;
    QLineEdit* m_scale;
    QLineEdit* m_start;
    std::map<Role, QLineEdit*> m_patterns;
    QLineEdit* m_search;
    QTreeWidget* m_names;
    QString m_chosen; ///< The name that the views light up.
};

} // namespace shakedown
