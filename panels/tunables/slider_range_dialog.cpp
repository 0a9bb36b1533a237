#include "panels/tunables/slider_range_dialog.h"

#include "panels/common/edit_dialog.h"
#include "panels/common/widgets.h"
#include "workbench/changes.h"

namespace shakedown {

void askForSliderRange(QWidget* parent, Workbench& workbench, const Tunable& tunable) {
    EditDialog dialog(parent, workbench, qt("The Slider of " + tunable.key));
    const QString unit = tunable.unit.empty() ? "" : qt(", " + tunable.unit);
    const std::array ends{dialog.addField("From" + unit, "from", exactText(tunable.slider.low)),
                          dialog.addField("To" + unit, "to", exactText(tunable.slider.high))};
    if (std::ranges::count(workbench.setup()->scene.sliders, tunable.key, &Assignment::key) > 0)
        dialog.addAlternative("Reset", [&] { return sliderChange(*workbench.setup(), tunable.key, std::nullopt); });
    dialog.run([&] {
        Numbers numbers;
        for (const QLineEdit* end : ends) {
            const Value value = typedValue(tunable, end->text().toStdString());
            if (const auto objection = objectionTo(tunable, value))
                throw InputError({}, *objection);
            numbers.push_back(std::get<double>(value));
        }
        return sliderChange(*workbench.setup(), tunable.key, numbers);
    });
}

} // namespace shakedown
