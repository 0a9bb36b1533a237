#include "panels/roles/roles_panel.h"

#include "core/base/text.h"
#include "core/run/map.h"
#include "panels/common/column_fitting.h"
#include "panels/common/widgets.h"
#include "panels/map/track_menu.h"
#include "workbench/changes.h"

#include <QComboBox>
#include <QFormLayout>
#include <QHeaderView>
#include <QLineEdit>
#include <QMenu>
#include <QScrollBar>
#include <QShortcut>
#include <QTreeWidget>

namespace shakedown {

RolesPanel::RolesPanel(Workbench& workbench)
    : m_workbench(workbench), m_up(new QComboBox), m_search(searchBox("Search materials and nodes")),
      m_names(new QTreeWidget) {
    auto* form = new QFormLayout;
    form->setVerticalSpacing(3);
    m_up->addItems({"y", "z"});
    m_up->setObjectName("track.up");
    form->addRow(plainLabel("up", "muted"), m_up);
    m_scale = addField(*form, "scale", "metres in one unit", [this](const std::string& text) {
        m_workbench.change(settingChange(*m_workbench.setup(), "scale", text));
    });
    m_start =
        addField(*form, "start", "x, y, z; or click the map", [this](const std::string& text) { applyStart(text); });
    for (const Role role : {Role::Road, Role::Outside, Role::Ignored, Role::Fence, Role::Barrier, Role::Garage})
        m_patterns[role] = addField(*form, roleNames().at(static_cast<std::size_t>(role)), "a regular expression",
                                    [this, role](const std::string& text) {
                                        m_workbench.change(patternChange(*m_workbench.setup(), role, text));
                                    });
    m_names->setHeaderLabels({"Name", "Triangles", "Role"});
    m_names->setRootIsDecorated(false);
    m_names->setUniformRowHeights(true);
    fitColumns(*m_names, 0);
    QVBoxLayout* column = panelLayout(this, 6);
    column->addLayout(form);
    column->addWidget(m_search);
    column->addWidget(m_names, 1);

    connect(&workbench, &Workbench::outcomeChanged, this, &LazyPanel::invalidate);
    connect(&workbench.selection(), &Selection::focused, m_names, &QTreeWidget::clearSelection);
    auto* escape = new QShortcut(Qt::Key_Escape, m_names, m_names, &QTreeWidget::clearSelection);
    escape->setContext(Qt::WidgetShortcut);
    connect(m_search, &QLineEdit::textChanged, this, &RolesPanel::filter);
    connect(m_up, &QComboBox::activated, this, [this] {
        m_workbench.change(settingChange(*m_workbench.setup(), "up", m_up->currentText().toStdString()));
    });
    connect(m_names, &QTreeWidget::itemSelectionChanged, this, [this] {
        const QList<QTreeWidgetItem*> chosen = m_names->selectedItems();
        m_chosen = chosen.empty() ? QString() : chosen.front()->text(0);
        emit m_workbench.selection().nameChosen(m_chosen.toStdString());
    });
    connect(m_names, &QTreeWidget::itemClicked, this, [this](QTreeWidgetItem* item, int clicked) {
        if (clicked < 2)
            return;
        m_names->clearSelection(); // Or the light would hide what the role does.
        auto* menu = new QMenu(this);
        menu->setAttribute(Qt::WA_DeleteOnClose);
        addRoleActions(*menu, m_workbench, item->text(0).toStdString());
        menu->popup(QCursor::pos());
    });
}

QLineEdit* RolesPanel::addField(QFormLayout& form, const std::string& key, const QString& prompt,
                                const std::function<void(const std::string&)>& apply) {
    auto* field = new QLineEdit;
    field->setObjectName(qt("track." + key));
    field->setPlaceholderText(prompt);
    form.addRow(plainLabel(qt(key), "muted"), field);
    const auto commit = [this, field, apply] {
        if (!field->isModified() || !m_workbench.setup())
            return;
        field->setModified(false);
        apply(field->text().trimmed().toStdString());
    };
    connect(field, &QLineEdit::editingFinished, this, commit);
    connect(&m_workbench, &Workbench::draftsWanted, this, commit);
    return field;
}

void RolesPanel::applyStart(const std::string& text) {
    Numbers start;
    if (const auto problem = attempt([&] { start = text.empty() ? Numbers() : startIn(text, {}); }))
        emit m_workbench.refused(*problem);
    else
        m_workbench.change(startChange(*m_workbench.setup(), start));
}

void RolesPanel::refresh() {
    const std::shared_ptr<const Map> map = m_workbench.map();
    if (!map)
        return m_names->clear();
    const Scene& scene = m_workbench.outcome()->setup->scene;
    const auto show = [](QLineEdit& field, const std::string& text) {
        if (!field.isModified())
            field.setText(qt(text));
    };
    m_up->setCurrentIndex(scene.up == UpAxis::Z ? 1 : 0);
    m_up->setEnabled(scene.mesh.has_value());
    m_scale->setEnabled(scene.mesh.has_value());
    show(*m_scale, exactText(map->backdrop->space.scale));
    const std::optional<glm::dvec3>& start = scene.track.start;
    show(*m_start, start ? exactText(start->x) + ", " + exactText(start->y) + ", " + exactText(start->z) : "");
    for (const auto& [role, field] : m_patterns) {
        Texts loose;
        for (const RolePattern& pattern : scene.track.roles)
            if (pattern.role == role && !isExactPattern(pattern.text))
                loose.push_back(pattern.text);
        show(*field, joined(loose, "|"));
    }
    listNames(*map);
}

void RolesPanel::listNames(const Map& map) {
    const int scrolled = m_names->verticalScrollBar()->value();
    const std::map<std::string, NameUse> names = namesIn(*map.backdrop);
    QList<QTreeWidgetItem*> items;
    for (const bool materials : {true, false}) {
        for (const auto& [name, use] : names) {
            if (use.isMaterial != materials ||
                std::ranges::count(map.backdrop->parts[use.parts.front()].nodes, sealNode) > 0)
                continue;
            const Role role = map.partRoles[use.parts.front()];
            const bool isMixed =
                std::ranges::any_of(use.parts, [&](std::size_t part) { return map.partRoles[part] != role; });
            const std::string roleName = role == Role::Plain ? "" : roleNames().at(static_cast<std::size_t>(role));
            items << new QTreeWidgetItem({qt(name), QString::number(use.triangles),
                                          qt(isMixed ? "mixed" : (roleName.empty() ? "…" : roleName))});
            items.back()->setTextAlignment(1, Qt::AlignRight | Qt::AlignVCenter);
            items.back()->setToolTip(
                0, QString(materials ? "A material" : "A node") +
                       ". Click to see it in the view, and Esc to stop. Click under Role to give it one.");
        }
    }
    const QSignalBlocker quiet(m_names);
    m_names->clear();
    m_names->addTopLevelItems(items);
    for (QTreeWidgetItem* item : items)
        item->setSelected(item->text(0) == m_chosen);
    filter();
    m_names->doItemsLayout();
    m_names->verticalScrollBar()->setValue(scrolled);
}

void RolesPanel::filter() {
    for (int row = 0; row < m_names->topLevelItemCount(); ++row)
        m_names->topLevelItem(row)->setHidden(
            !m_names->topLevelItem(row)->text(0).contains(m_search->text(), Qt::CaseInsensitive));
}

} // namespace shakedown
