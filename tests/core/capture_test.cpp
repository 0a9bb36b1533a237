#include "core/base/random.h"
#include "core/capture/capture_reader.h"
#include "core/geometry/plan.h"
#include "runner/load/file_kind.h"
#include "tests/support/fixtures.h"
#include "tests/support/scans.h"
#include "tests/support/suite.h"

namespace shakedown::testing {

class CaptureTest : public QObject {
    Q_OBJECT

    Scratch m_scratch;
    const Points m_survey{
        {576720.123, 5188156.456, 161.789}, {576729.001, 5188179.002, 162.503}, {576700.5, 5188100.25, 160}};

    std::shared_ptr<const Capture> read(const std::string& name, const std::string& bytes,
                                        const CapturePlacing& placing = {}) {
        return readCapture(m_scratch.write(name, bytes), placing);
    }

    /// The furthest that a point is from where the file has it.
    static double errorFrom(const Capture& capture, const Points& points) {
        double worst = capture.points.size() == points.size() ? 0 : unbounded;
        for (std::size_t i = 0; i < capture.points.size(); ++i)
            worst =
                std::max(worst, glm::distance(capture.space.toFile(capture.points[i]), points.at(capture.numbers[i])));
        return worst;
    }

    static std::string noticesOf(const Capture& capture) {
        std::string all;
        for (const Diagnostic& notice : capture.notices)
            all += notice.message + "\n";
        return all;
    }

private slots:
    void everyFormatKeepsASurveysMillimetres() {
        const std::string header =
            " 1.0\nelement vertex 3\nproperty double x\nproperty double y\nproperty double z\nend_header\n";
        std::string binary;
        for (const glm::dvec3& point : m_survey)
            binary += bytesOfValue(point);
        const std::map<std::string, std::string> files{{"2.las", lasOf(m_survey)},
                                                       {"3.las", lasOf(m_survey, 3)},
                                                       {"4.las", lasOf(m_survey, 4)},
                                                       {"a.xyz", xyzOf(m_survey)},
                                                       {"a.ply", "ply\nformat ascii" + header + xyzOf(m_survey)},
                                                       {"b.ply", "ply\nformat binary_little_endian" + header + binary}};
        for (const auto& [name, bytes] : files) {
            const auto capture = read(name, bytes);
            QVERIFY2(errorFrom(*capture, m_survey) < 1e-4, name.c_str());
            QVERIFY2(capture->space.up == UpAxis::Z, name.c_str());
            QVERIFY(!name.ends_with("las") || capture->colours.at(0) == 0x1080ff);
        }
    }

    void textIsReadAsPeopleSaveIt() {
        for (const char* text :
             {"1.5 2 -3\r\n\r\n4 5 6.25", "\xEF\xBB\xBFx,y,z\n1.5,2,-3\n4,5,6.25\n", "//X;Y;Z\n2\n1,5;2;-3\n4;5;6,25\n",
              "# scan\n1.5\t2\t-3\t7\n# more\n+4\t5e0\t6.25\t8\n", "id, \"Z\", x, y\n1, -3, 1.5, 2\n2, 6.25, 4, 5\n",
              "1.5 2 -3\r4 5 6.25\r"})
            QVERIFY2(errorFrom(*read("a.xyz", text), {{1.5, 2, -3}, {4, 5, 6.25}}) == 0, text);
        for (const char* text :
             {"x,y,z\n\"1,200.5\",2,3\n", "x;y;z\n1.200,5;2,0;3,0\n", "x;y;z\n1 200,5;2;3\n", ",x,y,z\n,1200.5,2,3\n"})
            QVERIFY2(errorFrom(*read("a.xyz", text), {{1200.5, 2, 3}}) == 0, text);
        QCOMPARE(read("a.pts", "1\n1 2 3 -900 16 128 255\n")->colours.at(0), 0x1080ffU);
        QVERIFY(read("a.xyz", "1 2 3 0 0 1\n")->colours.empty());
    }

    void faintAndHugeSplatsAreNoSurface() {
        std::string bytes;
        for (int i = 0; i < 20; ++i)
            bytes += bytesOfValue(glm::vec3(i, 0, i % 3)) + bytesOfValue(glm::vec3(i == 4 ? 9 : 0.1F)) +
                     bytesOfValue(glm::u8vec4(9, 9, 9, i == 7 ? 20 : 200)) + "quat";
        const auto capture = read("a.splat", bytes);
        QVERIFY(capture->pointsInFile == 20);
        QVERIFY(capture->points.size() == 18);
        QVERIFY(std::ranges::count(capture->numbers, 4) + std::ranges::count(capture->numbers, 7) == 0);
        VERIFY_CONTAINS(errorOf([&] { read("b.splat", bytes + "x"); }), "truncated");
    }

    void badFilesAreNamed() {
        std::string laz = lasOf(m_survey);
        laz[104] = '\x82';
        const std::string ply = "ply\nformat binary_little_endian 1.0\nelement vertex 900000000000\nproperty float "
                                "x\nproperty float y\nproperty float z\nend_header\n";
        for (const auto& [name, bytes, message] : std::vector<std::array<std::string, 3>>{
                 {"a.laz", laz, "laszip -i"},
                 {"a.las", lasOf(m_survey).substr(0, 290), "promises 3 points, and it holds 2"},
                 {"b.las", "LASF", "truncated in its header"},
                 {"c.las", lasOf({}), "has no points"},
                 {"a.xyz", "", "is empty"},
                 {"a.ply", ply + std::string(24, '\0'), "promises 900000000000"},
                 {"b.xyz", "1 2 3\n4 five 6\n", "b.xyz:2: 'five' is not a number"},
                 {"c.xyz", "1 2 3\n4 5", "c.xyz:2: this row has 2 values"},
                 {"f.xyz", "x,y,z\nn/a,2,3\n1,2,3\n", "f.xyz:2: 'n/a' is not"},
                 {"d.xyz", "hello\n", "no line starts with three numbers"},
                 {"a.e57", "x", "export the capture as PLY"}})
            VERIFY_CONTAINS(errorOf([&, &file = name, &content = bytes] { read(file, content); }), message);
        VERIFY_CONTAINS(noticesOf(*read("e.xyz", "1 2 3\nnan 1 1\n1 inf 1\n")), "left out 2 points");
    }

    void aWrongUpAxisAndFarStraysAreNoticed() {
        Points points = withZUp(scanOf(20, [](double x, double) { return x / 20; }));
        VERIFY_CONTAINS(noticesOf(*read("a.las", lasOf(points), {UpAxis::Y})), "its up axis seems wrong");
        points.insert(points.begin(), {4e6, -3e6, 5});
        const auto capture = read("b.xyz", xyzOf(points));
        VERIFY_CONTAINS(noticesOf(*capture), "leaves out 1 point far from the rest");
        QVERIFY(capture->blocks.size() == 5);
        QVERIFY(glm::length(capture->space.origin) < 100);
    }

    void findingNearPointsAgreesWithLookingAtThemAll() {
        const auto capture = read("a.las", lasOf(withZUp(scanOf(12, [](double, double) { return 0; }), {32, 64, 0})));
        Random random(5);
        for (int trial = 0; trial < 100; ++trial) {
            const glm::vec2 centre = onPlan(capture->points[static_cast<std::size_t>(random.next() * 7000)]);
            const auto radius = static_cast<float>(random.between(0.05, 3));
            std::vector<std::size_t> found;
            capture->findNear(centre, radius, found);
            QCOMPARE(std::ssize(found), std::ranges::count_if(capture->points, [&](const glm::vec3& point) {
                         return glm::distance(onPlan(point), centre) <= radius;
                     }));
        }
    }

    void aTextIsACaptureOnlyIfItCoversAnArea() {
        Points road;
        Points log;
        Random random(1);
        for (int i = 0; i < 3000; ++i) {
            road.emplace_back(300 * std::cos(i / 500.0), 0, 300 * std::sin(i / 500.0));
            log.emplace_back(i / 100.0, random.next(), random.next());
        }
        std::vector<Diagnostic> notices;
        QVERIFY(kindOf(m_scratch.write("a.txt", xyzOf(scanOf(10, [](double, double) { return 0; }))), notices) ==
                FileKind::Capture);
        QVERIFY(kindOf(m_scratch.write("b.txt", xyzOf(road)), notices) == FileKind::Road);
        QVERIFY(kindOf(m_scratch.write("c.txt", xyzOf(log)), notices) == FileKind::Log);
    }

    void theSamplePlyWithCrLfHasItsThreePoints() {
        REQUIRE_SAMPLES();
        QCOMPARE(errorFrom(*readCapture(sampleFile("cases/crlf_header_binary.ply"), {}),
                           {{1.5, 6.75, -2}, {2.5, 6.75, -2}, {1.5, 7, -1}}),
                 0.0);
    }
};

SHAKEDOWN_SUITE(CaptureTest)

} // namespace shakedown::testing

#include "capture_test.moc"
