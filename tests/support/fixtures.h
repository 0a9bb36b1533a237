#pragma once

#include "analysis/launches/tally.h"
#include "runner/evaluate/pipeline.h"
#include "runner/load/loader.h"

#include <QFileInfo>
#include <QJsonObject>
#include <QTemporaryDir>

namespace shakedown::testing {

#ifdef SHAKEDOWN_SANITIZED
constexpr bool isSanitized = true;
#else
constexpr bool isSanitized = false;
#endif

/// A file of the checkout.
std::string sourceFile(const std::string& path);
/// The pages under `docs` in order of their names, and then those at the top of the checkout.
QFileInfoList manualPages();
/// A file under `SHAKEDOWN_SAMPLES`; empty if that is not set.
std::string sampleFile(const std::string& path);
#define REQUIRE_SAMPLES()                                                                                              \
    if (shakedown::testing::sampleFile("").empty())                                                                    \
    QSKIP("SHAKEDOWN_SAMPLES does not name the folder of sample files")

std::string contentOf(const std::string& file);
/// In place, as a plain editor would.
void overwrite(const std::string& file, const std::string& bytes);
std::string replaced(std::string text, const std::string& from, const std::string& to);
/// The bytes of `text` in that encoding. UTF-16 starts with its byte-order mark.
std::string encoded(const std::string& text, const std::string& encoding);
/// The error that `work` throws, as the user would see it.
std::string errorOf(const std::function<void()>& work);

/// A folder that lasts for one test.
class Scratch {
public:
    [[nodiscard]] std::string path(const std::string& name) const {
        return m_folder.filePath(QString::fromStdString(name)).toStdString();
    }
    /// Returns its path.
    std::string write(const std::string& name, const std::string& bytes);
    /// Copies the shipped scene, less its export, and its tuning here, and returns the scene's path.
    std::string copyHill();

private:
    QTemporaryDir m_folder;
};

Setup setupOf(const std::string& file, const Overrides& overrides = {});
Outcome shippedHill(const Overrides& overrides = {});
/// Evaluates a scene given as text, with drawings. A broken formula is a problem in the outcome.
Outcome outcomeOfScene(const std::string& text, const Overrides& overrides = {});
double metricOf(const Outcome& outcome, const std::string& name);
const CheckResult& checkOf(const Outcome& outcome, const std::string& name);
std::vector<Finding> findingsOf(const Outcome& outcome, const std::string& kind);
/// As `audit` would judge those launches.
bool passes(const launches::Tally& tally);

struct Finished {
    int code = -1; ///< −1 if it crashed or hung.
    std::string out;
    std::string err;

    [[nodiscard]] QJsonObject json() const;
    /// `json()[key]`, which can be indexed further.
    [[nodiscard]] QJsonValue operator[](const char* key) const { return json().value(key); }
};

/// `environment` holds `NAME=VALUE`; an empty value unsets the name.
Finished runProgram(const std::string& program, const Texts& arguments, const Texts& environment = {},
                    const std::string& folder = "");
/// The real `shakedown`, built beside the tests.
std::string shakedownProgram();
Finished runShakedown(const Texts& arguments, const Texts& environment = {});

} // namespace shakedown::testing
