#include "core/run/simulation.h"

namespace shakedown {

void copyToSink(const Run& run, Sink& sink) {
    for (const Metric& metric : run.metrics)
        sink.addMetric(metric);
    for (const Records& records : run.records)
        sink.addRecords(records);
    for (const Finding& finding : run.findings)
        sink.addFinding(finding);
    for (const Artefact& artefact : run.artefacts)
        sink.addArtefact(artefact);
    for (const std::shared_ptr<const Map>& map : run.maps)
        sink.addMap(map);
    if (run.refusal)
        sink.refuse(*run.refusal);
}

} // namespace shakedown
