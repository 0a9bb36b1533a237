#include "core/capture/capture_reader.h"
#include "tests/support/fixtures.h"
#include "tests/support/logs.h"
#include "tests/support/scans.h"
#include "tests/support/suite.h"

namespace shakedown::testing {

/// What a scan's numbers mean: its columns, its units, and which way is up.
class ScanSpaceTest : public QObject {
    Q_OBJECT

    Scratch m_scratch;

    std::shared_ptr<const Capture> read(const std::string& name, const std::string& bytes,
                                        const CapturePlacing& placing = {}) {
        return readCapture(m_scratch.write(name, bytes), placing);
    }

    /// 41 by 41 points from `corner`, whose heights rise by 2 along x.
    static Points gridOf(const glm::dvec3& corner, glm::dvec2 step = {1, 1}) {
        Points points;
        for (int row = 0; row <= 40; ++row)
            for (int column = 0; column <= 40; ++column)
                points.push_back(corner + glm::dvec3(column * step.x, row * step.y, column / 20.0));
        return points;
    }

    static glm::dvec3 metresAcross(const Capture& capture) {
        return (capture.high - capture.low) * capture.space.scale;
    }

    static std::string recordOf(std::uint16_t id, const std::string& body, bool isExtended = false) {
        return std::string("\0\0LASF_Projection\0", 18) + bytesOfValue(id) +
               bytesOfValue(body.size()).substr(0, isExtended ? 8 : 2) + std::string(32, '\0') + body;
    }

    static std::string geoKeys(const std::map<std::uint16_t, std::uint16_t>& keys) {
        std::string body(8, '\0');
        for (const auto& [key, value] : keys)
            body += bytesOfValue(std::array<std::uint16_t, 4>{key, 0, 1, value});
        return recordOf(34735, body);
    }

    static inline const std::string utmWithFeet =
        "PROJCS[\"UTM\",GEOGCS[\"GCS\",DATUM[\"D_North_American_1983\",SPHEROID[\"GRS_1980\",6378137.0,298.257222101]],"
        "PRIMEM[\"Greenwich\",0.0],UNIT[\"Degree\",0.0174532925199433]],PROJECTION[\"Transverse_Mercator\"],"
        "PARAMETER[\"Central_Meridian\",-123.0],UNIT[\"Meter\",1.0]],VERTCS[\"NAVD88\",VDATUM[\"NAVD88\"],"
        "PARAMETER[\"Direction\",1.0],UNIT[\"Foot\",0.3048]]";

private slots:
    void unitsComeFromAnyRecord() {
        const Points points = gridOf({494000, 4877000, 100});
        std::string withLateRecord = lasOf(points, 4);
        withLateRecord.replace(235, 12, bytesOfValue(withLateRecord.size()) + bytesOfValue(1));
        for (const auto& [bytes, level, height] : std::vector<std::tuple<std::string, double, double>>{
                 {lasOf(points, 2, geoKeys({{3076, 9002}})), 0.3048, 0.3048},
                 {lasOf(points, 2, geoKeys({{1024, 1}, {3072, 2992}})), 0.3048, 0.3048},
                 {lasOf(points, 2, geoKeys({{3072, 2992}, {4096, 5703}})), 0.3048, 1},
                 {lasOf(points, 2, geoKeys({{3072, 26910}, {4096, 6360}})), 1, 1200.0 / 3937},
                 {lasOf(points, 2, geoKeys({{3072, 26910}, {4096, 5703}, {4099, 9002}})), 1, 0.3048},
                 {lasOf(points, 4, recordOf(2112, utmWithFeet)), 1, 0.3048},
                 {withLateRecord + recordOf(2112, utmWithFeet, true), 1, 0.3048}}) {
            const glm::dvec3 size = metresAcross(*read("a.las", bytes));
            VERIFY_NEAR(size.x, 40 * level, 1e-6);
            VERIFY_NEAR(size.z, 2 * height, 1e-6);
        }
        QCOMPARE(read("a.las", lasOf(points, 2, geoKeys({{3072, 2992}})), {.scale = 1})->space.scale, 1.0);
        VERIFY_CONTAINS(noticesText(read("a.las", lasOf(points, 4, recordOf(2112, "PROJCS[broken")))->notices),
                        "give `crs` or `scale`");
    }

    void theGlobeAndItsMapsBecomeMetresOnTheGround() {
        // At 60° north, a thousandth of a degree is 55.80 m of longitude and 111.41 m of latitude.
        const Points degrees = gridOf({10, 59.98, 100}, {0.001, 0.001});
        for (const auto& capture : {read("a.las", lasOf(degrees, 2, geoKeys({{1024, 2}, {2048, 4326}}))),
                                    read("a.csv", "lon,lat,alt\n" + replaced(xyzOf(degrees), " ", ",")),
                                    read("a.xyz", xyzOf(degrees), {.crs = "EPSG:4326"})}) {
            VERIFY_NEAR(metresAcross(*capture).x, 40 * 55.80, 2);
            VERIFY_NEAR(metresAcross(*capture).y, 40 * 111.41, 2);
            VERIFY_NEAR(metresAcross(*capture).z, 2, 1e-6);
        }
        VERIFY_CONTAINS(errorOf([&] { read("a.xyz", xyzOf(degrees)); }), "seem to be degrees");
        VERIFY_CONTAINS(errorOf([&] {
                            read("a.xyz", xyzOf(gridOf({494000, 4877000, 0})), {.crs = "EPSG:4326"});
                        }),
                        "is not valid at");
        const glm::dvec3 web =
            metresAcross(*read("a.las", lasOf(gridOf({1113195, 8399738, 9}), 2, geoKeys({{3072, 3857}}))));
        VERIFY_NEAR(web.x, 20.05, 0.01);
        VERIFY_NEAR(web.z, 2, 1e-6);
    }

    void withheldPointsAreLeftOutAndKeepTheirNumbers() {
        for (const auto& [minor, firstRow, bit] : {std::tuple(2, 227, '\x80'), {4, 375, '\x04'}}) {
            std::string bytes = lasOf({{0, 0, -5}, {1, 0, 1}, {0, 1, 1}}, minor);
            bytes[firstRow + 15] = bit;
            const auto capture = read("a.las", bytes);
            QCOMPARE(capture->low.z, 1.0);
            QCOMPARE(std::ranges::min(capture->numbers), 1U);
        }
    }

    void lazGivesThePointsThatWerePacked() {
        for (const char* name : {"format2.laz", "format7.laz"}) {
            const std::string bytes = contentOf(sourceFile("tests/data/laz/") + name);
            const auto capture = read("a \"b\".laz", bytes);
            QCOMPARE(capture->points.size(), 400U);
            for (std::size_t i = 0; i < 400; ++i) {
                const std::uint32_t number = capture->numbers[i];
                const glm::ivec2 node(number % 20, number / 20);
                VERIFY_NEAR(glm::distance(capture->space.toFile(capture->points[i]),
                                          {500000 + node.x, 4000000 + node.y, 100 + node.x * 0.125}),
                            0, 1e-4);
                QCOMPARE(capture->colours[i], number % 200 << 16U | 0x0204U);
            }
            VERIFY_CONTAINS(errorOf([&] { read("cut.laz", bytes.substr(0, bytes.size() - 200)); }),
                            "damaged, cut short");
        }
    }

    void aPointsNumberIsNotItsX() {
        for (const char* header : {"Point ID,X,Y,Z\n", "id,X[m],Y[m],Z[m]\n", "id,X (m),Y (m),Z (m)\n", "", "x,y,z\n",
                                   "Nr,Rechtswert,Hochwert,Höhe\n"}) {
            const auto capture = read("a.xyz", header + std::string("1,500,40,9\n2,501,40,9\n3,500,41,9\n"));
            QVERIFY2(capture->low == glm::dvec3(500, 40, 9), header);
        }
        QCOMPARE(read("a.xyz", "X (ft) Y (ft) Z (ft)\n1 2 3\n")->space.scale, 0.3048);
        QCOMPARE(read("a.xyz", "X,Y,Z\nft,ft,ft\n1,2,3\n")->space.scale, 0.3048);
        QCOMPARE(read("a.pts", "1\n0 0 0\n2\n1 0 0\n0 1 0\n")->points.size(), 3U);
        VERIFY_CONTAINS(errorOf([&] { read("a.pts", "1\n0 0 0\n3\n1 0 0\n0 1 0\n"); }),
                        "a.pts:3: the file is truncated");
        QCOMPARE(read("a.ply", "ply \nformat ascii 1.0\nelement vertex 1\nproperty float x\nproperty float y\nproperty "
                               "float z\nend_header\n1 2 3\n")
                     ->low.z,
                 3.0);
    }

    void upIsFoundInEveryDirectionAndFormat() {
        const Points town = scanOfTown(3);
        for (const std::string& name : upAxisNames()) {
            const Space space{.up = upAxisNamed(name)};
            Points turned;
            for (std::size_t i = 0; i < town.size(); i += 17)
                turned.push_back(space.toFile(town[i]));
            for (const auto& capture : {read("a.xyz", xyzOf(turned)), read("a.las", lasOf(turned))}) {
                COMPARE_TEXT(upAxisName(capture->space.up), name);
                const glm::vec3 shift = capture->points[0] - glm::vec3(town[std::size_t{17} * capture->numbers[0]]);
                VERIFY_NEAR(glm::distance(capture->points.back() - shift,
                                          glm::vec3(town[std::size_t{17} * capture->numbers.back()])),
                            0, 0.01);
            }
        }
    }

    void aValleyIsNotTurnedOver() {
        const auto capture =
            read("a.xyz", xyzOf(scanOf(40, [](double x, double z) { return -6 * std::exp(-(x * x + z * z) / 60); })));
        COMPARE_TEXT(upAxisName(capture->space.up), "y");
        VERIFY_CONTAINS(noticesText(capture->notices), "but this is a guess");
    }

    void aCeilingIsNotTakenForTheGround() {
        Points garage = scanOf(20, [](double x, double) { return std::abs(x) < 2 ? missing : 0; });
        std::ranges::copy(scanOf(20, [](double, double) { return 3; }), std::back_inserter(garage));
        COMPARE_TEXT(upAxisName(read("a.xyz", xyzOf(garage))->space.up), "y");
    }

    void noSampleScanIsTurnedOver() {
        REQUIRE_SAMPLES();
        for (const char* number : {"11", "21", "23", "31", "42", "51", "53", "71"})
            COMPARE_TEXT(upAxisName(readCapture(sampleFile("captures/isprs/samp") + number + ".txt", {})->space.up),
                         "z");
        COMPARE_TEXT(upAxisName(readCapture(sampleFile("captures/fourth_st.splat.ply"), {})->space.up), "y");
    }
};

SHAKEDOWN_SUITE(ScanSpaceTest)

} // namespace shakedown::testing

#include "scan_space_test.moc"
