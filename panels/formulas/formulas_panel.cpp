#include "panels/formulas/formulas_panel.h"

namespace shakedown {

FormulasPanel::FormulasPanel(Workbench& workbench)
    : m_workbench(workbench), m_list(new ReportList), m_editor(new FormulaEditor(workbench)) {
    auto* add = new QPushButton(iconOf(Glyph::Add), "New formula");
    add->setObjectName("new");
    auto* form = new QVBoxLayout;
    form->setContentsMargins(8, 0, 8, 8);
    form->addWidget(add);
    form->addWidget(m_editor);
    QVBoxLayout* layout = panelLayout(this, 0);
    layout->addWidget(m_list, 1);
    layout->addLayout(form);

    const auto startNew = [this] {
        m_list->setCurrentRow(-1);
        m_editor->edit(std::nullopt);
    };
    connect(add, &QPushButton::clicked, this, startNew);
    connect(&workbench, &Workbench::documentReplaced, this, startNew);
    connect(&workbench, &Workbench::documentChanged, this, &FormulasPanel::follow);
    connect(&workbench, &Workbench::outcomeChanged, this, &FormulasPanel::follow);
    connect(m_editor, &FormulaEditor::applied, this, &FormulasPanel::select);
    connect(m_list, &QListWidget::currentRowChanged, this, [this](int row) {
        if (m_definitions.contains(row))
            m_editor->edit(m_definitions.at(row));
    });
}

void FormulasPanel::follow() {
    using enum Definition::Kind;
    const auto selected = m_definitions.extract(m_list->currentRow());
    m_definitions.clear();
    if (!m_workbench.setup())
        return m_list->setRows({});
    const std::vector<FormulaProblem> problems =
        m_workbench.outcome() ? m_workbench.outcome()->problems : std::vector<FormulaProblem>{};
    std::vector<ReportList::Row> rows;
    for (const auto& [kind, heading] :
         {std::pair(Channel, "Channels"), std::pair(Metric, "Metrics"), std::pair(Check, "Checks")}) {
        rows.push_back({std::nullopt, heading});
        for (const Definition& definition : m_workbench.setup()->scene.definitions) {
            if (definition.kind != kind)
                continue;
            const bool broken = std::ranges::any_of(
                problems, [&](const FormulaProblem& problem) { return problem.definition.path == definition.path; });
            m_definitions[static_cast<int>(rows.size())] = definition;
            rows.push_back({broken ? Glyph::Fail : Glyph::Closed, qt(definition.name), qt(definition.formula)});
        }
    }
    m_list->setRows(std::move(rows));

    // An undo, or a change on disk, may have altered the definition that is being edited.
    const auto now = m_definitions.find(m_list->currentRow());
    if (selected && (now == m_definitions.end() || now->second.formula != selected.mapped().formula ||
                     now->second.path != selected.mapped().path))
        m_editor->edit(now == m_definitions.end() ? std::nullopt : std::optional(now->second));
}

void FormulasPanel::select(const Definition& definition) {
    for (const auto& [row, listed] : m_definitions) {
        if (listed.kind == definition.kind && listed.name == definition.name) {
            m_list->setCurrentRow(row);
            m_editor->edit(listed);
        }
    }
}

} // namespace shakedown
